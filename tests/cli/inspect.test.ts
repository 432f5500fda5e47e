import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { COMMAND, workplace } from './helpers';

const here = workplace({
  'keys.csv': 'question,correct_option\nQ1,B\nQ2,A\nQ2,C\n',
  'answers.txt': 'Student;Question;Option;Order\r\n007;Q2;c;2\r\n007;Q1;;1\r\n=1+1;Q3;A;1\r\n',
  'bad.csv': 'student,question,option\ns,Q1,A\n,Q1,B\n',
  'empty.csv': '',
  'long.csv': `student,question,correct\n${'a student,a question,1\n'.repeat(50_000)}`,
});

test('says what was read, warns of keys on standard error, and needs no database', async () => {
  const { stdout, stderr } = await here.succeed('inspect answers.txt keys.csv');
  expect(stdout).toContain('keys.csv: questions, 3 rows (Misstep questions)\nanswers.txt: responses, 3 rows');
  expect(stdout).toMatch(/^Students +2$.*^Questions +3\n +with a key +1$.*^Responses +3\n +blank +1$/ms);
  expect(stderr).toMatch(/No key for 1 question \("Q3"\).*Conflicting keys for 1 question \("Q2"\)/s);
  expect(here.has('data')).toBe(false);
});

test('--responses prints responses.csv and nothing else', async () => {
  const { stdout } = await here.succeed('inspect answers.txt --responses');
  expect(stdout).toBe(`student,question,option\n007,Q1,\n007,Q2,C\n"'=1+1",Q3,A\n`);
});

test('stops quietly when its reader has seen enough', async () => {
  const child = spawn(process.execPath, [COMMAND, 'inspect', here.at('long.csv'), '--responses']);
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr]).toEqual([0, '']);
});

test.each([
  ['inspect keys.csv bad.csv --responses', 'bad.csv, row 3: student is empty.'],
  ['inspect empty.csv', 'empty.csv: the file is empty.'],
  ['inspect missing.csv', 'Cannot read missing.csv: no such file'],
  ['inspekt keys.csv --responses', 'There is no command "inspekt"'],
])('refuses %s', here.refuse);
