import fs from 'node:fs';
import { issueLink } from '@/lib/store/accounts/password-links';
import { idOfBackup } from '@/lib/store/backups/files';
import { backUp } from '@/lib/store/backups/make';
import { readFindings } from '@/lib/store/course/course-state';
import { renameCourse } from '@/lib/store/course/courses';
import { savePictures } from '@/lib/store/course/pictures';
import { read } from '@/lib/store/db/connection';
import { dataFolder } from '@/lib/store/db/data-folder';
import { startRun } from '@/lib/store/runs/runs';
import { until } from '@/tests/harness/scratch';
import { Visitor } from '@/tests/harness/visitor';
import { launch } from '@/tests/journeys/launch';
import { admin, courseWith, userWith } from '@/tests/store/fixture';

const sample = (name) => fs.readFileSync(`public/samples/${name}.csv`, 'utf8');

/** What each kind of secret looks like, in any page, payload or file. */
export const SECRETS = {
  ownPupils: /Ownpupil/i,
  otherPupils: /Otherpupil/i,
  course: /Secretcourse|Order of operations|Ignores brackets/,
  accounts: /admin@school\.test/,
};

export const idle = () =>
  until(
    'no run is left',
    async () => (await read().run.count({ where: { status: { in: ['queued', 'running'] } } })) === 0,
  );

/** A course of two classes, analysed, on a running dashboard, and a visitor of each kind. */
export async function openSchool() {
  const responses = sample('responses').replace(/^Simulated (\d+)(.*,)(\w+)$/gm, (_, n, answer) =>
    n % 2 ? `Ownpupil ${n}${answer}7A` : `Otherpupil ${n}${answer}7B`,
  );
  const id = await courseWith(responses, sample('questions'), sample('labels'));
  const name = 'Secretcourse';
  await renameCourse(admin, id, name);
  const png = fs.readFileSync('docs/images/review.png');
  await savePictures(admin, id, [{ name: 'Q1.png', bytes: png }]);

  const trials = [{ model: 'nrm', setup: 'cf', task: 'option' }];
  await startRun(admin, id, { of: 'models', trials, protocol: { seed: 1, folds: 2 }, keepPredictions: true });
  await startRun(admin, id, { of: 'clusterings', methods: ['default'], ks: [null], seeds: [1] });

  const misstep = launch({ folder: dataFolder(), env: { DATABASE_URL: process.env.DATABASE_URL } });
  const address = await misstep.address();
  const users = {
    outsider: await userWith(await courseWith(), ['teacher', 'expert', 'researcher']),
    teacher: await userWith(id, ['teacher'], ['7A']),
    expert: await userWith(id, ['expert']),
    researcher: await userWith(id, ['researcher']),
    administrator: admin,
  };
  const visitors = { stranger: new Visitor(address) };
  for (const [role, user] of Object.entries(users)) {
    visitors[role] = await new Visitor(address).join(address + (await issueLink(admin, user.id)));
  }

  const waiting = new File(['student,question,option,class\nOwnpupil 3,Q1,A,7A'], 'Ownpupil 3.csv');
  const upload = await visitors.teacher.upload(id, [waiting], { apply: false });

  await idle();
  const backup = idOfBackup(await backUp('manual'));
  const { clusters, pictures } = await readFindings(admin, id);
  const ofClass = async (className) => {
    const [first, second] = await read().student.findMany({
      where: { courseId: id, class: { name: className } },
    });
    return { classId: first.classId, student: first.id, classmate: second.id };
  };
  return {
    misstep,
    visitors,
    id,
    name,
    upload,
    backup,
    imported: (await read().import.findFirst({ where: { courseId: id } })).id,
    home: `/courses/${id}`,
    cluster: clusters.find((cluster) => cluster.name === 'Always adds before subtracting').number,
    image: pictures.get(0),
    own: await ofClass('7A'),
    other: await ofClass('7B'),
    spareUser: (await userWith(id, [])).id,
    files: { image: new File([png], 'Q2.png'), questions: new File([sample('questions')], 'questions.csv') },
  };
}
