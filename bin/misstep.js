#!/usr/bin/env node
import { setUp } from './setup.js';

await setUp('commands');
await import(new URL('../dist/main.js', import.meta.url).href);
