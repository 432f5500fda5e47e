// node bin/build.js [client|commands|pages|sqlite]
import { setUp } from './setup.js';
import { requireSqlite } from './sqlite.js';

const target = process.argv[2] ?? 'pages';
if (target === 'sqlite') requireSqlite();
else await setUp(target);
