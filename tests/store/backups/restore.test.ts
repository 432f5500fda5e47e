import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { firstLink, followLink, issueLink } from '@/lib/store/accounts/password-links';
import { readMembers, setRoles } from '@/lib/store/accounts/roles';
import { signIn } from '@/lib/store/accounts/sessions';
import { createUser, removeUser, updateUser } from '@/lib/store/accounts/users';
import { backUp, backUpDaily } from '@/lib/store/backups/make';
import { restore } from '@/lib/store/backups/restore';
import { restoreCourses } from '@/lib/store/backups/restore-course';
import { listCourses } from '@/lib/store/course/courses';
import { forgetCourse } from '@/lib/store/course/snapshot';
import { asWriter, postgresUrl, read } from '@/lib/store/db/connection';
import { databaseFile, dataFolder } from '@/lib/store/db/data-folder';
import { migrate } from '@/lib/store/db/migrate';
import { decide } from '@/lib/store/labelling/decide';
import { eraseCourse, eraseStudent } from '@/lib/store/privacy/erasure';
import { readErasures } from '@/lib/store/privacy/erasure-list';
import { mergeStudents } from '@/lib/store/teaching/merges';
import { deleteClass } from '@/lib/store/teaching/rosters';
import { pictureOf } from '@/tests/store/course-picture';
import {
  admin,
  courseWith,
  everythingStored,
  place,
  QUESTIONS,
  upload,
  userWith,
} from '@/tests/store/fixture';
import { histories } from '@/tests/store/importing';
import { misstep, rowsIn, scratch } from '@/tests/store/scratch';

const answers = (...rows) => ['student,question,option,class', ...rows].join('\n');
const idOf = async (courseId, name) => (await read().student.findFirst({ where: { courseId, name } })).id;
const setPassword = async (user, password) =>
  followLink(path.basename(await issueLink(admin, user.id)), password, user);
const signsIn = ({ email }, password) =>
  signIn({ headers: new Headers(), client: 'test' }, email, password, false).then(
    () => true,
    () => false,
  );
const closeDatabase = () => Promise.all([read().$disconnect(), asWriter((writer) => writer.$disconnect())]);

/** A school that is backed up, and then loses a teacher, a password, a role, a class's teacher, a student and a course. */
async function schoolAfterBackup() {
  const id = await courseWith(
    QUESTIONS,
    answers('Philippa,Q1,B,9A', 'Pippa,Q2,B,9A', 'Bo,Q1,C,9A', 'Cy,Q1,A,9B'),
  );
  const other = await courseWith(QUESTIONS, answers('Di,Q1,B,'));
  const [removed, stays] = [
    await userWith(id, ['teacher'], ['9A']),
    await userWith(id, ['teacher', 'expert'], ['9A', '9B']),
  ];
  for (const user of [removed, stays]) await setPassword(user, 'the old password');
  const backup = await backUp('manual');

  await removeUser(admin, removed.id);
  await setPassword(stays, 'the new password');
  const {
    members: [held],
  } = await readMembers(admin, id);
  await setRoles(admin, id, { ...held, roles: ['teacher'], classIds: held.classIds.slice(0, 1) }, held);
  const newcomer = await createUser(admin, { name: 'Newcomer', email: `${id}@school.test` });
  await mergeStudents(admin, id, await idOf(id, 'Philippa'), await idOf(id, 'Pippa'));
  await eraseStudent(admin, id, await idOf(id, 'Philippa'));
  await eraseCourse(admin, other);
  await upload(id, answers('Bo,Q3,B,9A'));

  async function expectRolledBack() {
    expect(await histories(id)).toEqual({ Bo: 'Q1C', Cy: 'Q1A' });
    expect(await histories(id, stays)).toEqual({ Bo: 'Q1C' });
    expect([await signsIn(removed, 'the old password'), await signsIn(stays, 'the old password')]).toEqual([
      false,
      false,
    ]);
    expect(await signsIn(stays, 'the new password')).toBe(true);
    expect(await read().user.count({ where: { id: newcomer.id } })).toBe(1);
    expect((await listCourses(admin)).map((course) => course.id)).not.toContain(other);
  }
  return { id, other, backup, expectRolledBack };
}

test('a restore turns back no removed account, changed password, lost role or erasure, and keeps what it replaces', async () => {
  const { id, other, backup, expectRolledBack } = await schoolAfterBackup();
  await issueLink(admin, admin.id);
  await closeDatabase();
  const { notes } = await misstep(['restore', backup]);
  forgetCourse(id);
  expect(notes).toContain('erased since: 1.');
  expect(notes).toContain(`--course ${other}`);
  expect(rowsIn(/is kept in (.*)/.exec(notes)[1]).Import).toHaveLength(2);
  expect((await everythingStored()).Verification).toEqual([]);
  await expectRolledBack();
  expect(fs.readFileSync(await backUp('manual')).includes('ippa')).toBe(false);
});

test.skipIf(postgresUrl()).each([
  ['is damaged', () => fs.writeFileSync(databaseFile(), 'damaged')],
  [
    'was deleted and begun anew',
    async () => {
      fs.rmSync(databaseFile());
      await migrate();
      await followLink(path.basename(await firstLink()), 'a long password', admin);
    },
  ],
])('nor does it where the database %s', async (_, ruin) => {
  const { id, backup, expectRolledBack } = await schoolAfterBackup();
  await closeDatabase();
  await ruin();
  await closeDatabase();
  expect(await restore(backup)).toMatchObject({ accountsKept: true, erasedStudents: 1 });
  await closeDatabase();
  forgetCourse(id);
  await expectRolledBack();
});

test('one course is restored alone, while a server has it in memory', async () => {
  const { id, other, backup, expectRolledBack } = await schoolAfterBackup();
  const bystander = await courseWith(QUESTIONS, answers('Ed,Q1,B,9A'));
  const before = await pictureOf(admin, bystander);
  await decide(admin, id, { kind: 'move', to: 'Later', options: [place('Q1B')] });
  await pictureOf(admin, id);

  expect(await restoreCourses(backup, [id])).toMatchObject({
    erasedStudents: 1,
    replaced: expect.any(String),
  });
  await expectRolledBack();
  expect((await pictureOf(admin, id)).labels).toEqual([]);
  expect(await pictureOf(admin, bystander)).toEqual(before);

  await expect(restoreCourses(backup, ['test'])).rejects.toThrow('several courses');
  await restoreCourses(backup, [other]);
  expect(await histories(other)).toEqual({ Di: 'Q1B' });
  expect((await readErasures(admin)).erasures[0]).toMatchObject({
    courseId: other,
    restoredAt: expect.any(Date),
  });
  await closeDatabase();
  expect((await restore(backup)).erasedCourses.map((course) => course.id)).not.toContain(other);
  await closeDatabase();
});

test.skipIf(process.platform === 'win32')(
  'Ctrl-C ends a restore with nothing changed, and no copy of the data left',
  async () => {
    const backup = await backUp('manual');
    const there = { MISSTEP_DATA_DIR: scratch('interrupted'), DATABASE_URL: '' };
    const working = path.join(there.MISSTEP_DATA_DIR, 'working');
    const child = spawn(process.execPath, ['bin/misstep.js', 'restore', backup], {
      env: { ...process.env, ...there },
    });
    await expect
      .poll(() => fs.existsSync(working) && fs.readdirSync(working).length, { interval: 5, timeout: 30_000 })
      .toBe(1);
    child.kill('SIGINT');
    await once(child, 'exit');
    expect(
      fs.readdirSync(there.MISSTEP_DATA_DIR, { recursive: true }).filter((name) => name.endsWith('.db')),
    ).toEqual([]);
  },
);

test('what a killed restore has left is deleted within the minute, and at the next start', async () => {
  const ended = spawn(process.execPath, ['--version']);
  await once(ended, 'exit');
  const [dead, alive] = [ended.pid, process.pid].map((pid) =>
    path.join(dataFolder(), 'working', `${pid}-copy.db`),
  );
  const files = [dead, alive, path.join(dataFolder(), 'restoring.db')];
  for (const file of files) fs.writeFileSync(file, '');
  await backUpDaily();
  expect([dead, alive].map((file) => fs.existsSync(file))).toEqual([false, true]);
  await migrate();
  expect(files.filter((file) => fs.existsSync(file))).toEqual([]);
});

test('a class that was taken from a teacher stays so, although it has been deleted since', async () => {
  const id = await courseWith(QUESTIONS, answers('Bo,Q1,C,9A', 'Cy,Q1,A,9B'));
  const teacher = await userWith(id, ['teacher'], ['9A', '9B']);
  const backup = await backUp('manual');
  const [held] = (await readMembers(admin, id)).members;
  await setRoles(admin, id, { ...held, classIds: held.classIds.slice(0, 1) }, held);
  await deleteClass(admin, id, held.classIds[1]);
  await restoreCourses(backup, [id]);
  expect(await histories(id, teacher)).toEqual({ Bo: 'Q1C' });
});

test('a former administrator has no role in a course that was erased while they were one', async () => {
  const id = await courseWith(QUESTIONS, answers('Bo,Q1,C,9A'));
  const teacher = await userWith(id, ['teacher'], ['9A']);
  await updateUser(admin, teacher.id, { administrator: true });
  const backup = await backUp('manual');
  await eraseCourse(admin, id);
  await updateUser(admin, teacher.id, { administrator: false });
  await restoreCourses(backup, [id]);
  expect(await listCourses(teacher)).toEqual([]);
});
