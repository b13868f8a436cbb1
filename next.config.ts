import type { NextConfig } from 'next';

const config: NextConfig = {
  poweredByHeader: false,
  // `npm test` checks types once, for the whole project.
  typescript: { ignoreBuildErrors: true },
};

export default config;
