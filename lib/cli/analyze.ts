import { group } from 'd3-array';
import { chooseDiagnosticOptions } from '@/lib/analysis/diagnosis/diagnostic-options';
import { createTracer } from '@/lib/analysis/diagnosis/tracer';
import { analyze } from '@/lib/analysis/discovery/analyze';
import { createSuggester } from '@/lib/analysis/suggestions/suggestions';
import type { Analysis, Scores, Settings } from '@/lib/data/analysis';
import { wrongOptions, type Dataset } from '@/lib/data/dataset';
import { NO_GUIDANCE, type Guidance, type Label } from '@/lib/data/guidance';
import type { Replies } from '@/lib/data/import-prompts';
import { InputError } from '@/lib/data/input-error';
import { readReference } from '@/lib/formats/read-course';
import { count } from '@/lib/formats/wording';
import { clusterNames, clustersCsv, diagnosesCsv, suggestionsCsv } from '@/lib/formats/writers/write';
import { OutputFolder } from './files';
import { labelsAt, readInputs } from './inputs';
import { ProgressLine, showNotices } from './terminal';

export interface AnalyzeFlags extends Settings {
  out: string;
  labels?: string;
  scoreAgainst?: string;
  answer?: Replies;
}

const FILES = ['clusters.csv', 'suggestions.csv', 'diagnoses.csv', 'metrics.json'] as const;
const SUGGESTIONS_PER_OPTION = 5;

export async function analyzeFiles(files: string[], options: AnalyzeFlags) {
  const { out, labels: labelsFile, scoreAgainst, answer, ...settings } = options;
  const { data, labels, reference } = await readAll(files, answer, options);
  const folder = new OutputFolder(out, FILES);
  const replaced = [...files, labelsFile, scoreAgainst].find((file) => file && folder.wouldReplace(file));
  if (replaced) throw new InputError(`The results would replace ${replaced}. Choose another folder.`);

  const guidance = { ...NO_GUIDANCE, labels };
  const progress = new ProgressLine();
  const analysis = await analyze(data, {
    settings,
    guidance,
    reference,
    onProgress: ({ stage, fraction }) => progress.show(stage, fraction),
  }).finally(() => progress.clear());
  showNotices(analysis.report.notices);
  if (scoreAgainst && !analysis.report.clustering) {
    showNotices([`There is no score: ${scoreAgainst} labels fewer than two of the wrong options analysed.`]);
  }

  folder.append('clusters.csv', clustersCsv(data, analysis.clusters, labels));
  folder.append('suggestions.csv', suggestionsCsv(data, suggestions(data, analysis, guidance)));
  folder.append('diagnoses.csv', diagnosesCsv(data.students, diagnoses(data, analysis, labels)));
  folder.append('metrics.json', `${JSON.stringify(analysis.report, null, 2)}\n`);
  folder.finish();
  console.error(summary(analysis, out));
}

async function readAll(
  files: string[],
  answer: Replies | undefined,
  { labels: labelsFile, scoreAgainst }: AnalyzeFlags,
) {
  const guiding = labelsFile === undefined ? [] : [await labelsAt(labelsFile)];
  const scoring = scoreAgainst === undefined ? undefined : await labelsAt(scoreAgainst);
  const { data, labels } = await readInputs(files, answer, guiding);
  const reference = scoring && readReference(scoring, data);
  showNotices(reference?.notices ?? []);
  return { data, labels, reference: reference?.labels };
}

function suggestions(data: Dataset, { links }: Analysis, guidance: Guidance) {
  if (guidance.labels.length === 0) return [];
  const suggest = createSuggester(data, links).suggest(guidance);
  const labelled = new Set(guidance.labels.map(({ option }) => option));
  return wrongOptions(data)
    .filter((option) => !labelled.has(option))
    .map((option) => ({ option, suggestions: suggest(option).slice(0, SUGGESTIONS_PER_OPTION) }));
}

function* diagnoses(data: Dataset, { clusters, ability }: Analysis, labels: Label[]) {
  const labelsOf = group(labels, ({ misconception }) => misconception);
  const clusterOf = new Map(clusterNames(clusters, labels).map((name, c) => [name, clusters[c]]));
  const tracer = createTracer(data, ability);
  for (const misconception of new Set([...labelsOf.keys(), ...clusterOf.keys()])) {
    const cluster = clusterOf.get(misconception);
    const diagnostic = chooseDiagnosticOptions(
      labelsOf.get(misconception) ?? [],
      cluster?.members ?? [],
      cluster?.status === 'supported',
    );
    yield { misconception, diagnoses: tracer.trace(diagnostic).diagnoses };
  }
}

function summary({ report: { clusters, clustering } }: Analysis, out: string): string {
  const found = `Found ${count(clusters.total, 'cluster')}, ${clusters.supported} of them supported.`;
  return [found, clustering && scoreLine(clustering), `The results are in ${out}.`]
    .filter(Boolean)
    .join('\n');
}

function scoreLine({ ari, fowlkesMallows, labelledOptions, basis }: Scores): string {
  const scores = `ARI ${ari.toFixed(3)} and Fowlkes-Mallows ${fowlkesMallows.toFixed(3)}`;
  const of = basis === 'unguided' ? ', for a clustering made without the labels' : '';
  return `${scores} on ${count(labelledOptions, 'labelled option')}${of}.`;
}
