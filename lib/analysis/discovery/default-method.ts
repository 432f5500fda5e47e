/** Proposes clusters on half of the students, tests them on the other half, and refines them on all. */
import { fitAbility } from '@/lib/analysis/ability/ability';
import { AbilityBaseline } from '@/lib/analysis/ability/ability-baseline';
import { OptionSimilarity } from '@/lib/analysis/wording/option-similarity';
import type { Cluster } from '@/lib/data/analysis';
import { selectStudents, type Dataset } from '@/lib/data/dataset';
import { NO_GUIDANCE } from '@/lib/data/guidance';
import type { Clustering } from './clustering/clustering';
import { Constraints } from './clustering/constraints';
import { propose } from './clustering/proposals';
import { Evidence } from './evidence/evidence';
import { explain } from './explanation';
import type { DiscoveryInput, DiscoveryMethod } from './method';
import { screen, type Screening } from './screening';
import { holdOut } from './support/hold-out';
import { supportTest, type SupportResult } from './support/support';

/** With fewer students or responses than these, the network learns too little to be worth training. */
const FEWEST_TO_TRAIN = { students: 100, responses: 5000 };
/** With fewer students, the held-out half could not support any cluster. */
const FEWEST_TO_TEST = 20;

export const defaultMethod: DiscoveryMethod = async (input) => {
  const { data, options, settings, guidance, without, random, stages } = input;
  const { everyone, screening } = await stages.run('ability', () => independentStudents(data));
  const similarity = new OptionSimilarity(data);
  const unconstrained = new Constraints(data, options, NO_GUIDANCE);
  const trial =
    everyone.data.students.length >= FEWEST_TO_TEST
      ? await proposeOnSome(input, everyone.data, similarity, unconstrained)
      : undefined;

  const { evidence, unguided } = await stages.run('refining', (advance) => {
    const evidence = new Evidence(options, similarity, everyone, without);
    return { evidence, unguided: evidence.cluster(unconstrained, trial?.proposed, random.fork(), advance) };
  });
  const guided = Object.values({ ...guidance }).some(({ length }) => length > 0)
    ? await stages.run('guiding', (advance) =>
        evidence.cluster(new Constraints(data, options, guidance), unguided.groups, random.fork(), advance),
      )
    : unguided;

  const clusters = await stages.run('testing', () => {
    const test =
      trial && supportTest(everyone, new AbilityBaseline(trial.unseen, everyone.model), trial.proposed);
    return guided.clusters(settings.k).map((members) => describe(members, guided, everyone, test?.(members)));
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

function independentStudents(data: Dataset): { everyone: AbilityBaseline; screening: Screening } {
  const all = fitted(data);
  const screening = screen(all);
  const whole = screening.independent.length === data.students.length;
  return { everyone: whole ? all : fitted(selectStudents(data, screening.independent)), screening };
}

/** Nothing here reads the unseen students' responses, nor any label: people choose those after seeing all students. */
async function proposeOnSome(
  { options, settings, without, random, stages }: DiscoveryInput,
  data: Dataset,
  similarity: OptionSimilarity,
  unconstrained: Constraints,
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
          const { embedOptions } = await import('@/lib/analysis/models/embed-options');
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
    new Evidence(options, similarity, fitted(seen), without).cluster(
      unconstrained,
      network?.groups,
      forProposing,
      advance,
    ),
  );
  return { proposed: groups, unseen: selectStudents(data, sides.unseen), training: network?.training };
}

function fitted(data: Dataset): AbilityBaseline {
  return new AbilityBaseline(data, fitAbility(data));
}

function describe(
  options: number[],
  clustering: Clustering,
  everyone: AbilityBaseline,
  result: SupportResult = { status: 'suggested' },
): Cluster {
  const { constraints } = clustering;
  const members = clustering.members(options);
  return {
    misconception: constraints.names[constraints.misconceptionOf(options)],
    ...result,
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
