import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '@/lib/data/analysis';
import { Spool } from '@/lib/formats/containers/bytes';
import { readCourse } from '@/lib/formats/read-course';
import { AccessError } from '@/lib/store/accounts/access';
import { issueLink } from '@/lib/store/accounts/password-links';
import { readMembers, setRoles } from '@/lib/store/accounts/roles';
import { createUser, listUsers, removeUser, updateUser } from '@/lib/store/accounts/users';
import { exportCourse } from '@/lib/store/archive/export-course';
import { readFindings, readResponses } from '@/lib/store/course/course-state';
import { createCourse, listCourses, readCourseSummary, renameCourse } from '@/lib/store/course/courses';
import { importUpload, listImports } from '@/lib/store/imports/imports';
import { decide } from '@/lib/store/labelling/decide';
import { backupsHolding, eraseCourse, eraseStudent, previewErasure } from '@/lib/store/privacy/erasure';
import { readErasures } from '@/lib/store/privacy/erasure-list';
import { exportStudent } from '@/lib/store/privacy/exports';
import { cancelRun, listRuns, readRun, startRun } from '@/lib/store/runs/runs';
import { admin, courseWith, place, QUESTIONS, userWith } from '@/tests/store/fixture';

const RESPONSES = 'student,question,option,class\nAnnika,Q1,B,7A\nBohdan,Q1,C,7B\nCyrus,Q1,A,';
const id = await courseWith(QUESTIONS, RESPONSES);

const users = {
  teacher: await userWith(id, ['teacher'], ['7A']),
  expert: await userWith(id, ['expert']),
  researcher: await userWith(id, ['researcher']),
  stranger: await userWith(await courseWith(), ['teacher', 'expert', 'researcher']),
};

const { identify } = await readResponses(admin, id);
const [annika, bohdan] = [identify(0).id, identify(1).id];

const MEMBERS = ['teacher', 'expert', 'researcher'];
const again = (known) => readCourse([{ name: 'q.csv', bytes: Buffer.from(QUESTIONS) }], known);

test.each([
  ['readCourseSummary', (user) => readCourseSummary(user, id), MEMBERS],
  ['readFindings', (user) => readFindings(user, id), MEMBERS],
  ['readResponses', (user) => readResponses(user, id), MEMBERS],
  ['listImports', (user) => listImports(user, id), MEMBERS],
  ['listRuns', (user) => listRuns(user, id), MEMBERS],
  ['readRun', (user) => readRun(user, id, 1), MEMBERS],
  ['startRun', (user) => startRun(user, id, DEFAULT_SETTINGS), ['expert', 'researcher']],
  ['cancelRun', (user) => cancelRun(user, id, 1), ['expert', 'researcher']],
  ['importUpload', (user) => importUpload(user, id, again), ['teacher', 'expert']],
  ['decide', (user) => decide(user, id, { kind: 'mark-unnameable', options: [place('Q1B')] }), ['expert']],
  ['exportStudent', (user) => exportStudent(user, id, annika), ['teacher']],
  ['exportStudent of another class', (user) => exportStudent(user, id, bohdan), []],
  ['exportCourse', (user) => exportCourse(user, id, new Spool()), []],
  ['previewErasure', (user) => previewErasure(user, id, annika), []],
  ['eraseStudent', (user) => eraseStudent(user, id, annika), []],
  ['eraseCourse', (user) => eraseCourse(user, id), []],
  ['readErasures', (user) => readErasures(user), []],
  ['backupsHolding', (user) => backupsHolding(user, id), []],
  ['renameCourse', (user) => renameCourse(user, id, 'Mine'), []],
  ['createCourse', (user) => createCourse(user, { name: 'Mine' }), []],
  ['createUser', (user) => createUser(user, { name: 'Friend', email: 'friend@school.test' }), []],
  ['updateUser', (user) => updateUser(user, user.id, { ...user, administrator: true }), []],
  ['removeUser', (user) => removeUser(user, admin.id), []],
  ['issueLink', (user) => issueLink(user, admin.id), []],
  ['listUsers', (user) => listUsers(user), []],
  ['readMembers', (user) => readMembers(user, id), []],
  ['setRoles', (user) => setRoles(user, id, { userId: user.id, roles: ['expert'], classIds: [] }), []],
])('%s is open only to its roles', async (_, call, allowed) => {
  for (const [role, user] of Object.entries(users)) {
    if (allowed.includes(role)) await call(user);
    else await expect(call(user), role).rejects.toThrow(AccessError);
  }
});

test('a course is listed only for its members', async () => {
  const listed = async (user) => (await listCourses(user)).some((course) => course.id === id);
  expect([await listed(users.teacher), await listed(users.stranger)]).toEqual([true, false]);
});

async function labelsFor(user) {
  const { data, identify } = await readResponses(user, id);
  expect(JSON.stringify(data)).not.toMatch(/Annika|Bohdan|Cyrus/);
  return data.students.map((_, s) => identify(s)?.label);
}

const PSEUDONYM = expect.stringMatching(/^\w{4}-\w{4}$/);

test('experts and researchers get the same lasting pseudonyms, never names', async () => {
  const seen = await labelsFor(users.expert);
  expect(seen).toEqual([PSEUDONYM, PSEUDONYM, PSEUDONYM]);
  expect(new Set(seen).size).toBe(3);
  expect(await labelsFor(users.researcher)).toEqual(seen);
});

test('a teacher sees their own class by name and nobody else', async () => {
  expect(await labelsFor(users.teacher)).toEqual(['Annika', undefined, undefined]);
  expect(await labelsFor(await userWith(id, ['teacher', 'expert'], ['7B']))).toEqual([
    PSEUDONYM,
    'Bohdan',
    PSEUDONYM,
  ]);
  await expect(userWith(id, ['expert'], ['7B'])).rejects.toThrow('Only a teacher has classes');
  expect(await labelsFor(admin)).toEqual(['Annika', 'Bohdan', 'Cyrus']);
});

test('another’s file names and notices, which can name students, are withheld', async () => {
  expect((await listImports(admin, id)).at(-1).files).toHaveLength(2);
  expect((await listImports(users.researcher, id)).at(-1)).toMatchObject({
    files: [],
    notices: [],
    responses: 3,
  });
});
