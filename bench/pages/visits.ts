// Every kind of request that the benchmark times. Each call goes to another class, student, cluster or question.
import Papa from 'papaparse';
import { Random } from '@/lib/data/random';
import { form } from '@/tests/harness/visitor';
import type { Remote } from './remote';

/** Prepares a request, outside the timing. */
export type Visit = () => Promise<() => Promise<unknown>> | (() => Promise<unknown>);

/** Past any change, so that no decision is refused as a conflict. */
const SEEN = 2 ** 31 - 1;
const LISTS_READ = 8;
const WEEKS_BACK_MS = 21 * 86_400_000;

export function visitsOf(remote: Remote, seed: number) {
  const { visitor, home, id } = remote;
  const random = new Random(seed);
  const any = <Item>(items: Item[]) => items[random.below(items.length)];
  const linked = async (address: string, kind: string) => {
    const page = await (await visitor.fetch(`${home}${address}`)).text();
    return [...new Set([...page.matchAll(new RegExp(`/${kind}/(\\d+)`, 'g'))].map(([, key]) => key))];
  };
  const rowsOf = async (address: string) =>
    Papa.parse<Record<string, string>>((await visitor.page(`${home}${address}`)).trim(), { header: true })
      .data;

  const [classes, students, clusters]: string[][] = [[], [], []];
  const questions: Record<string, string>[] = [];
  /** Read from the lists, once those have had their own first visit. */
  async function findIds() {
    for (const list of [classes, students, clusters, questions]) list.length = 0;
    for (let page = 1; page <= LISTS_READ; page++) {
      classes.push(...(await linked(`/classes?page=${page}`, 'classes')));
      clusters.push(...(await linked(`/clusters?page=${page}`, 'clusters')));
    }
    if (classes.length === 0) classes.push('all');
    for (let i = 0; i < LISTS_READ; i++)
      students.push(...(await linked(`/classes/${any(classes)}/roster`, 'students')));
    questions.push(...(await rowsOf('/downloads/questions.csv')));
  }

  const get =
    (address: () => string): Visit =>
    () => {
      const path = `${home}${address()}`;
      return async () => {
        const response = await visitor.fetch(path);
        await response.arrayBuffer();
        if (response.status >= 400) throw new Error(`${path} answered ${response.status}.`);
      };
    };
  const page = () => `page=${any([1, 2, 3, 4, 5])}`;
  const ofClass = (rest: string) => get(() => `/classes/${any(classes)}${rest}`);
  const ofStudent = (rest: string) => get(() => `/students/${any(students)}${rest}`);
  const ofCluster = (rest: string) => get(() => `/clusters/${any(clusters)}${rest}`);
  /** A heat map as it was three weeks before a class's last answer. Without dates it is the plain one. */
  const earlier = async (key: string, of = key) => {
    const last = Date.parse((await rowsOf(`/classes/${key}/downloads/roster.csv`))[0].last_answer);
    const day = Number.isNaN(last) ? '' : new Date(last - WEEKS_BACK_MS).toISOString().slice(0, 10);
    return () => `/classes/${of}/heat-map?to=${day}`;
  };
  const question = () => random.below(questions.length);
  const wrongOption = () => {
    const at = question();
    const key = 'ABCD'.indexOf(questions[at].correct_option);
    return { question: at, position: any([0, 1, 2, 3].filter((position) => position !== key)) };
  };
  /** Its answer holds the page, drawn again. */
  const decision =
    (from: () => string, decide: (cluster: number) => object): Visit =>
    async () => {
      const [address, cluster] = [from(), Number(any(clusters))];
      const path = `${home}${address.replace('N', String(cluster))}`;
      await visitor.page(path);
      return () => visitor.act(path, 'saveDecision', id, decide(cluster), SEEN);
    };

  const lists: Record<string, Visit> = {
    Classes: get(() => `/classes?${page()}`),
    Clusters: get(() => `/clusters?${page()}`),
    Questions: get(() => `/questions?${page()}&sort=${any(['answers', 'correct', 'separates'])}`),
    'Review queue': get(() => `/review?${page()}`),
    'Unlabelled options': get(() => `/review/list?${page()}`),
    'After the run': get(() => '/review/run'),
    'Blind labelling': get(() => `/review/blind?${page()}`),
    Agreement: get(() => '/review/agreement'),
    History: get(() => '/review/history'),
    Map: get(() => '/map'),
    Library: get(() => `/library?${page()}`),
    "Library's questions": get(() => `/library/questions?${page()}`),
    Runs: get(() => '/runs'),
    'A run': get(() => '/runs/1'),
    Research: get(() => '/research'),
    Data: get(() => '/data'),
    Settings: get(() => '/settings'),
  };
  const details: Record<string, Visit> = {
    'Class: overview': ofClass(''),
    'Class: heat map': ofClass('/heat-map'),
    'Class: heat map up to a day': async () => get(await earlier(any(classes)))(),
    'Class: reteach': ofClass('/reteach'),
    'Class: quiz': ofClass('/quiz'),
    'Class: roster': ofClass('/roster'),
    'Class: an error': async () => {
      const key = any(classes);
      const number = any(await linked(`/classes/${key}`, 'errors')) as string | undefined;
      return get(() => `/classes/${key}/errors/${number ?? any(clusters)}`)();
    },
    'Class: heat-map.csv': ofClass('/downloads/heat-map.csv'),
    Student: ofStudent(''),
    'Student: answers': ofStudent('/answers'),
    'Student: records': ofStudent('/record'),
    'All students: overview': get(() => `/classes/all?${page()}`),
    'All students: heat map': get(() => `/classes/all/heat-map?${page()}`),
    'All students: reteach': get(() => `/classes/all/reteach?${page()}`),
    'All students: quiz': get(() => '/classes/all/quiz'),
    'All students: roster': get(() => `/classes/all/roster?${page()}`),
    'All students: an error': get(() => `/classes/all/errors/${any(clusters)}`),
    Question: get(() => `/questions/${question() + 1}`),
    Cluster: ofCluster(''),
    'Cluster: students': ofCluster('/students'),
    'Cluster: move options in': ofCluster('/add'),
    'Search of clusters': get(() => `/clusters?q=${encodeURIComponent(questions[question()].question)}`),
    'Names to pick from': get(() => `/clusters/search?question=${question()}`),
    'Label in the queue': decision(
      () => '/review',
      (to) => ({ kind: 'move', to, options: [wrongOption()] }),
    ),
    'No nameable error': decision(
      () => '/review',
      () => ({ kind: 'mark-unnameable', options: [wrongOption()] }),
    ),
    'Move into a cluster': decision(
      () => '/clusters/N',
      (to) => ({ kind: 'accept', to, options: [wrongOption()] }),
    ),
    'Name a cluster': decision(
      () => '/clusters/N',
      (cluster) => ({ kind: 'name', cluster, name: `Error ${cluster} ${random.uniform()}`, options: [] }),
    ),
  };
  /** Those that take the whole course, and are timed once. */
  const rare: Record<string, Visit> = {
    'clusters.csv': get(() => '/downloads/clusters.csv'),
    'labels.csv': get(() => '/downloads/labels.csv'),
    'statistics.csv': get(() => '/questions/statistics.csv'),
    'All students: heat map up to a day': async () => get(await earlier(any(classes), 'all'))(),
    'Correct a key': () => {
      const { question, position } = wrongOption();
      return () =>
        visitor.act(`${home}/questions/${question + 1}`, 'saveKey', id, question, form({ key: position }));
    },
  };

  /** Ten questions that one class answers now. */
  async function quiz() {
    const key = any(classes);
    const [pupils, first] = [(await rowsOf(`/classes/${key}/downloads/roster.csv`)).slice(0, 28), question()];
    const rows = pupils.flatMap(({ student }) =>
      questions.slice(Math.max(0, first - 10), Math.max(10, first)).map(({ question }) => ({
        student,
        question,
        option: any(['A', 'B', 'C', 'D']),
        timestamp: new Date().toISOString(),
      })),
    );
    return { file: new Blob([Papa.unparse(rows)]), overview: `${home}/classes/${key}` };
  }

  return { lists, findIds, details, rare, quiz };
}
