import type { NextConfig } from 'next';

const config: NextConfig = {
  poweredByHeader: false,
  // The server in front of Next compresses.
  compress: false,
  // `npm test` checks types once, for the whole project.
  typescript: { ignoreBuildErrors: true },
};

export default config;
