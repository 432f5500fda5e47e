import { expect, test } from 'vitest';
import { workOf } from '@/app/courses/[course]/classes/wording';
import { readFindings, readResponses } from '@/lib/store/course/course-state';
import { decide } from '@/lib/store/labelling/decide';
import { readCourseVerdicts, recordLesson, saveVerdict } from '@/lib/store/teaching/teacher-notes';
import { activityOf, readDay } from '@/lib/views/answers';
import { diagnoseGroup, diagnosesIn, shareIn, shareInCourse } from '@/lib/views/teaching/group-diagnosis';
import { groupsOf } from '@/lib/views/teaching/groups';
import { heatMapOf } from '@/lib/views/teaching/heat-map';
import { effectOf, lessonsIn } from '@/lib/views/teaching/lessons';
import { statusBefore, statusOf } from '@/lib/views/teaching/student-status';
import { studentsShowing } from '@/lib/views/teaching/students';
import { momentsOf, trendOf } from '@/lib/views/teaching/trends';
import { chancesSince } from '@/lib/views/teaching/verdicts';
import { admin, courseWith, upload, userWith } from '@/tests/store/fixture';
import { importAs } from '@/tests/store/importing';
import { readTeacherNotes } from '@/tests/store/notes';

const NUMBERS = Array.from({ length: 12 }, (_, i) => i + 1);
const BANK = [
  [
    'question,correct_option,subjects,option_A,option_B,option_C',
    ...NUMBERS.map((q) => `Q${q},A,Sums,1,2,3`),
  ].join('\n'),
  ['question,option,misconception', ...NUMBERS.map((q) => `Q${q},B,An error`)].join('\n'),
];
const OTHERS = Object.fromEntries(
  Array.from({ length: 24 }, (_, i) => [
    `Other ${i}`,
    i < 4 ? 'BBBBBBBBBBBB' : i % 2 ? 'ACACACACACAC' : 'AAAAAAAAAAAA',
  ]),
);

/** Each student's letters answer Q1, Q2… on 1, 2… March. A space is no response, and a hyphen a blank. */
function responses(sheets, dated = true) {
  const rows = Object.entries(sheets).flatMap(([name, letters]) =>
    [...letters].flatMap((letter, i) =>
      letter === ' '
        ? []
        : `${name},Q${i + 1},${letter.replace('-', '')}${dated ? `,2026-03-${String(i + 1).padStart(2, '0')}` : ''}`,
    ),
  );
  return [`student,question,option${dated ? ',timestamp' : ''}`, ...rows].join('\n');
}

async function look(id, user = admin) {
  const view = {
    findings: await readFindings(user, id),
    notes: await readTeacherNotes(user, id),
    ...(await readResponses(user, id)),
  };
  const members = groupsOf(view).at(-1).members;
  const error = await diagnoseGroup(view, members, view.findings.clusters[0]);
  const of = (name) =>
    statusOf(
      error,
      members.find(({ label }) => label === name),
    );
  const judge = (name, holds) =>
    saveVerdict(admin, id, { ...of(name), studentId: of(name).member.id, number: 1, holds });
  return { view, members, error, of, judge };
}

const SHEETS = {
  Holder: 'BBBBBB',
  Cured: 'BBBBAAAAAAAA',
  Slip: 'AABAAAAA',
  Blank: '----',
  Late: 'AAAAAAAABBBB',
  ...OTHERS,
};

test('slips and blanks list nobody, and those who stop are no longer listed', async () => {
  const { view, members, error, of } = await look(await courseWith(...BANK, responses(SHEETS)));
  expect(['Holder', 'Cured', 'Slip', 'Blank'].map((name) => of(name).state)).toEqual([
    'likely',
    'overcome',
    'unlikely',
    'unclear',
  ]);
  expect(new Set((await diagnosesIn(view, members))[0].showing.map((place) => members[place]))).toEqual(
    new Set(error.showing.map(({ member }) => member)),
  );
  expect(groupsOf(view).map(({ key }) => key)).toEqual(['all']);

  const { counts, words } = trendOf(error, momentsOf(view, members));
  expect([counts[0], counts[3], counts.at(-1)]).toEqual([0, 6, error.showing.length]);
  expect(words).toBe('Since 9 Mar 2026: 1 newly found');
});

test('the heat map’s dates choose the answers counted and the day that the state is of', async () => {
  const { view, members } = await look(await courseWith(...BANK, responses(SHEETS)));
  const cell = async (name, query) => {
    const { rows, fill } = await heatMapOf(view, members, query);
    return (await fill(rows, 1)).find(({ member }) => member.label === name).cells[0];
  };
  expect(await cell('Cured', { to: '2026-03-04' })).toMatchObject({ state: 'likely', picked: 4, chances: 4 });
  expect(await cell('Cured', { from: '2026-03-04' })).toMatchObject({
    state: 'overcome',
    picked: 1,
    chances: 9,
  });
  expect(await cell('Holder', { from: '2026-03-07' })).toBeUndefined();
  expect((await heatMapOf(view, members, { subject: 'Angles' })).errors).toEqual([]);
  expect(['2026-02-30', '2026-13-01', 'March', ''].map(readDay)).toEqual([NaN, NaN, NaN, NaN]);
});

test('a dismissal outlasts new answers, and a confirmation lapses only when they clear the student', async () => {
  const id = await courseWith(...BANK, responses({ Ann: 'BBBB', Bo: 'BBBB', Cy: 'AAAA', ...OTHERS }));
  const { judge } = await look(id);
  await judge('Ann', false);
  await judge('Bo', true);
  await judge('Cy', true);
  await upload(id, responses({ Ann: '    BBBB', Bo: '    AAAAAAAA', Cy: '    A' }));
  const { view, error, of } = await look(id);
  expect(['Ann', 'Bo', 'Cy'].map((name) => of(name).state)).toEqual(['dismissed', 'overcome', 'confirmed']);
  expect((await studentsShowing(view, error.cluster)).map(({ label }) => label)).not.toContain('Ann');
  await judge('Ann', null);
  expect((await look(id)).of('Ann').state).toBe('likely');
});

test('only answers that follow a verdict count as since it, whatever is merged in or uploaded late', async () => {
  const labels = [
    'question,option,misconception',
    ...NUMBERS.map((q) => `Q${q},B,${q < 5 ? 'One' : 'Other'}`),
  ];
  const id = await courseWith(
    BANK[0],
    labels.join('\n'),
    responses({ Ann: ' BBBBBBB', Bo: 'BBBBAAAAAAAA', ...OTHERS }),
  );
  const { judge } = await look(id);
  await judge('Ann', false);
  await judge('Bo', true);
  const since = async () => {
    const { error, of } = await look(id);
    return chancesSince(error.trace, of('Ann').member.student, of('Ann').verdict).map(({ chose }) => chose);
  };
  await decide(admin, id, { kind: 'merge', from: 2, to: 1, options: [] });
  expect(await since()).toEqual([]);
  expect((await look(id)).of('Bo').state).toBe('confirmed');
  await upload(id, responses({ Ann: 'B       BA' }));
  expect(await since()).toEqual([true, false]);
});

test.each([
  ['    AAAAAAAA', { verdict: 'helped', after: { picked: 0, chances: 32 } }],
  ['AAAAAAAAAAAA', { verdict: 'helped', after: { picked: 0, chances: 48 } }],
  ['BBBBBBBBBBBB', { verdict: 'no clear change', after: { picked: 48, chances: 48 } }],
])('answers without dates come after a lesson if their upload does: “%s”', async (later, expected) => {
  const names = ['Ann', 'Bo', 'Cy', 'Dee'];
  const sheets = (letters) => Object.fromEntries(names.map((name) => [name, letters]));
  const id = await courseWith(...BANK, responses({ ...sheets('BBBB'), ...OTHERS }, false));
  const { of } = await look(id);
  await recordLesson(admin, id, {
    number: 1,
    time: Date.now(),
    studentIds: names.map((name) => of(name).member.id),
  });
  const effect = async () => {
    const { view, members } = await look(id);
    return effectOf(view, lessonsIn(view, members)[0]);
  };
  expect(await effect()).toMatchObject({ obstacle: 'nothing after', before: { picked: 16 } });
  await importAs(admin, id, [responses(sheets(later), false)], { sitting: 'new' });
  expect(await effect()).toMatchObject(expected);
});

test('a share correct says what it is a share of, and a blank is no answer', async () => {
  const sheets = { Ann: 'A-------', Bo: 'ABAA', Cy: '--', Dee: 'A-' };
  const id = await courseWith(...BANK, `${responses(sheets, false)}\nDee,Unkeyed,A`);
  const { view, members } = await look(id);
  expect(members.map(({ student }) => workOf(view.data, student))).toEqual([
    '1 of 1 answer correct (100%) · 7 left blank',
    '3 of 4 answers correct (75%)',
    '2 left blank',
    '1 of 1 answer correct (100%) · 1 that cannot be marked · 1 left blank',
  ]);
  expect(activityOf(view.data, members)).toMatchObject({ answers: 7, blanks: 10 });
});

test('a confirmation keeps its place in the past when later answers arrive, until they clear the student', async () => {
  const id = await courseWith(...BANK, responses({ Ann: 'AAAB', ...OTHERS }));
  await (await look(id)).judge('Ann', true);
  await upload(id, responses({ Ann: '    AAAAAAAA' }));
  const { view, members, error, of } = await look(id);
  const { member } = of('Ann');
  const on = (day) => statusBefore(view, error, member, Date.UTC(2026, 2, day + 1)).state;
  expect([3, 4, 5, 11].map(on)).toEqual(['unlikely', 'confirmed', 'confirmed', 'overcome']);
  const { rows, fill } = await heatMapOf(view, members, { to: '2026-03-04' });
  expect((await fill(rows, 1)).find((row) => row.member === member)).toMatchObject({
    showing: 1,
    cells: [{ state: 'confirmed', picked: 1, chances: 4 }],
  });
});

test('the whole course is the sum of its classes, whichever teacher asks', async () => {
  const [header, ...rows] = responses({ Ann: 'BBBB', Bo: 'BBBB', Cy: 'AAAA', Dee: '--', ...OTHERS }).split(
    '\n',
  );
  const placed = rows.map((row) => `${row},${row.startsWith('Other') ? '9B' : '9A'}`);
  const id = await courseWith(...BANK, [`${header},class`, ...placed].join('\n'));
  const { judge } = await look(id);
  for (const name of ['Ann', 'Bo']) await judge(name, false);
  for (const name of ['Cy', 'Dee']) await judge(name, true);

  const shares = [];
  for (const user of [await userWith(id, ['teacher'], ['9A']), await userWith(id, ['teacher'], ['9B'])]) {
    const { view, error } = await look(id, user);
    shares.push(shareIn(error));
    const verdicts = await readCourseVerdicts(user, id, 1);
    expect(await shareInCourse(view, error.cluster, verdicts)).toEqual({ some: 5, of: 27 });
  }
  expect(shares).toEqual([
    { some: 1, of: 3 },
    { some: 4, of: 24 },
  ]);
  await expect(readCourseVerdicts(await userWith(id, ['expert']), id, 1)).rejects.toThrow('role');
});

test('the error that most students show comes first, although its students are only possible', async () => {
  const labels = [
    'question,option,misconception',
    ...NUMBERS.map((q) => `Q${q},B,${q < 7 ? 'Wide' : 'Sure'}`),
  ];
  const some = (name, size, letters) => Array.from({ length: size }, (_, i) => [`${name} ${i}`, letters]);
  const sheets = Object.fromEntries([...some('Holder', 7, 'BBBBBB'), ...some('Other', 24, 'AAAAAAAAAAAA')]);
  const id = await courseWith(BANK[0], labels.join('\n'), responses(sheets));
  for (const { id: studentId } of (await look(id)).members.slice(-6))
    await saveVerdict(admin, id, { studentId, number: 2, holds: true, picked: 0, chances: 6 });
  const { view, members } = await look(id);
  expect((await diagnosesIn(view, members)).map(({ states }) => [states.possible, states.confirmed])).toEqual(
    [
      [7, 0],
      [0, 6],
    ],
  );
});
