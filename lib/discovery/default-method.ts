/** Proposes clusters on half of the students, tests them on the other half, and refines them on all. */
import type { Cluster } from '@/lib/data/analysis';
import { selectStudents, type Dataset } from '@/lib/data/dataset';
import { NO_GUIDANCE } from '@/lib/data/guidance';
import { fitAbility } from '@/lib/inference/ability';
import { Expectation } from '@/lib/inference/expectation';
import { Likeness } from '@/lib/inference/likeness';
import type { Clustering } from './clustering';
import { Constraints } from './constraints';
import { Evidence } from './evidence';
import { explain } from './explanation';
import { holdOut } from './hold-out';
import type { Brief, Method } from './method';
import { propose } from './proposals';
import { screen, type Screening } from './screening';
import { supportTest, type Verdict } from './support';

/** Below either, the network learns nothing that is worth the wait. */
const FEWEST_TO_TRAIN = { students: 100, responses: 5000 };
/** With fewer, half of them could support no cluster. */
const FEWEST_TO_TEST = 20;

export const defaultMethod: Method = async (brief) => {
  const { data, options, settings, guidance, without, random, stages } = brief;
  const { everyone, screening } = await stages.run('ability', () => independentStudents(data));
  const likeness = new Likeness(data);
  const free = new Constraints(data, options, NO_GUIDANCE);
  const trial =
    everyone.data.students.length >= FEWEST_TO_TEST
      ? await proposeOnSome(brief, everyone.data, likeness, free)
      : undefined;

  const { evidence, unguided } = await stages.run('refining', (advance) => {
    const evidence = new Evidence(options, likeness, everyone, without);
    return { evidence, unguided: evidence.cluster(free, trial?.proposed, random.fork(), advance) };
  });
  const guided = Object.values({ ...guidance }).some(({ length }) => length > 0)
    ? await stages.run('guiding', (advance) =>
        evidence.cluster(new Constraints(data, options, guidance), unguided.groups, random.fork(), advance),
      )
    : unguided;

  const clusters = await stages.run('testing', () => {
    const judge =
      trial && supportTest(everyone, new Expectation(trial.unseen, everyone.model), trial.proposed);
    return guided
      .clusters(settings.k)
      .map((members) => describe(members, guided, everyone, judge?.(members)));
  });
  return {
    clusters: clusters.sort((a, b) => Number(b.status === 'supported') - Number(a.status === 'supported')),
    unguided: (k) => unguided.clusters(k),
    ability: everyone.model,
    links: evidence.linksOf(unguided),
    training: trial?.training ?? null,
    notices: noticesOf(screening),
  };
};

function independentStudents(data: Dataset): { everyone: Expectation; screening: Screening } {
  const all = fitted(data);
  const screening = screen(all);
  const whole = screening.independent.length === data.students.length;
  return { everyone: whole ? all : fitted(selectStudents(data, screening.independent)), screening };
}

/** Nothing here reads the unseen students' responses, nor any label: people choose those after seeing all students. */
async function proposeOnSome(
  { options, settings, without, random, stages }: Brief,
  data: Dataset,
  likeness: Likeness,
  free: Constraints,
) {
  const sides = holdOut(data, random.fork());
  const seen = selectStudents(data, sides.seen);
  const [forTraining, forProposing] = [random.fork(), random.fork()];
  const learnable =
    seen.students.length >= FEWEST_TO_TRAIN.students && seen.answer.length >= FEWEST_TO_TRAIN.responses;
  const network =
    learnable && !without.includes('network')
      ? await stages.run('training', async (advance) => {
          // Loaded only now, so that small data does not wait for the engine.
          const { embedOptions } = await import('@/lib/models/embed-options');
          const { embeddings, training } = await embedOptions(
            seen,
            { device: settings.device },
            forTraining,
            advance,
          );
          return { training, groups: propose(data, options, embeddings, forTraining) };
        })
      : undefined;
  const { groups } = await stages.run('proposing', (advance) =>
    new Evidence(options, likeness, fitted(seen), without).cluster(
      free,
      network?.groups,
      forProposing,
      advance,
    ),
  );
  return { proposed: groups, unseen: selectStudents(data, sides.unseen), training: network?.training };
}

function fitted(data: Dataset): Expectation {
  return new Expectation(data, fitAbility(data));
}

function describe(
  options: number[],
  clustering: Clustering,
  everyone: Expectation,
  verdict: Verdict = { status: 'suggested' },
): Cluster {
  const { constraints } = clustering;
  const members = clustering.members(options);
  return {
    misconception: constraints.names[constraints.misconceptionOf(options)],
    ...verdict,
    members,
    coSelections: explain(
      everyone,
      members.map(({ option }) => option),
    ),
  };
}

function noticesOf({ repeats, oneLetter }: Screening): string[] {
  const notice = ({ length }: number[], what: string) =>
    length === 0
      ? []
      : `Left out of the clustering: ${length.toLocaleString('en')} answer ${length === 1 ? 'sheet' : 'sheets'} ${what}.`;
  return [
    notice(repeats, 'nearly the same as another'),
    notice(oneLetter, 'with nearly one letter throughout'),
  ].flat();
}
