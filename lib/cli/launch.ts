#!/usr/bin/env node
import { loadProgram } from './compiled-program';

await loadProgram().main(process.argv.slice(2));
