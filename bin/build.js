// node bin/build.js [client|commands|pages]
import { setUp } from './setup.js';

await setUp(process.argv[2] ?? 'pages');
