// Who may open what. Every page and route of the build must match a line, and every download that a page links to.

export const ADMINISTRATOR = ['administrator'];
export const TEACHER = ['teacher', ...ADMINISTRATOR];
export const EXPERT = ['expert', ...ADMINISTRATOR];
export const ANALYSTS = ['researcher', ...EXPERT];
export const UPLOADERS = ['teacher', ...EXPERT];
/** An upload that waits is its uploader's alone. */
export const ITS_UPLOADER = ['teacher'];
export const MEMBERS = ['teacher', ...ANALYSTS];
/** The outsider holds every role, but in another course. */
export const SIGNED_IN = ['outsider', ...MEMBERS];
export const EVERYONE = ['stranger', ...SIGNED_IN];

const under = (base, roles, ...paths) => paths.map((path) => [base + path, roles]);

const ofClass = ({ cluster }) => [
  ...['', '/heat-map', '/reteach', '/quiz', '/roster', `/errors/${cluster}`],
  ...['errors', 'groups', 'heat-map', 'reteaching', 'quiz', 'roster'].map((name) => `/downloads/${name}.csv`),
  `/downloads/diagnoses.csv?error=${cluster}`,
];

const OF_STUDENT = [
  ...['', '/answers', '/record', '/record?q=pupil', '/privacy', '/privacy/student.json'],
  ...['errors', 'subjects', 'answers'].map((name) => `/downloads/${name}.csv`),
];

const OF_COMPARISON = ['/results.csv', '/results.json', '/responses.csv', '/questions.csv'];
const OF_MODELS = [...OF_COMPARISON, '/results.tex', '/nrm-cf-option-predictions.csv'];

/** `own` is the teacher's class and a student in it, and `other` another class and its student. */
export function addresses(school) {
  const { home, cluster, own, other } = school;
  return [
    ...under('', EVERYONE, '/sign-in', '/join/no-such-link', '/health', '/icon.svg'),
    ...under('', SIGNED_IN, '/', '/account'),
    ...under('/admin', ADMINISTRATOR, '/accounts', `/accounts/${school.spareUser}`, '/backups'),
    ...under(`/admin/backups/${school.backup}`, ADMINISTRATOR, '', '/download'),
    ...under(home, ADMINISTRATOR, '/settings', '/settings/course.zip'),

    ...under(home, MEMBERS, '', '/data', '/library', '/library/questions', `/images/${school.image}`),
    ...under(home, UPLOADERS, `/data/${school.upload}`),
    ...under(home, ITS_UPLOADER, `/imports/${school.upload}`),
    ...under(home, MEMBERS, '/map', '/map/option?question=0&position=0'),
    ...under(`${home}/questions`, MEMBERS, '', '/statistics.csv', '/1', `/1?class=${other.classId}`),
    ...under(`${home}/clusters`, MEMBERS, '', `/${cluster}`, '/search?show=blind'),
    ...under(`${home}/clusters/${cluster}/students`, MEMBERS, '', '?q=pupil', `?student=${other.student}`),
    ...under(`${home}/clusters`, EXPERT, `/${cluster}/add`, '/search'),
    ...under(`${home}/review`, MEMBERS, '', '/list', '/run'),
    ...under(`${home}/review`, EXPERT, '/blind', '/history'),
    ...under(`${home}/review`, ANALYSTS, '/agreement'),
    ...under(`${home}/runs`, MEMBERS, '', '/1', '/1/progress', '/1/metrics.csv', '/1/metrics.json'),
    ...under(
      `${home}/downloads`,
      MEMBERS,
      '/labels.csv',
      '/questions.csv',
      '/misconceptions.csv',
      '/clusters.csv',
    ),
    ...under(
      `${home}/research`,
      ANALYSTS,
      '',
      '/side-by-side',
      '/1',
      '/1/progress',
      '/1/nrm-cf-option',
      '/2',
    ),
    ...under(`${home}/research/1/downloads`, ANALYSTS, ...OF_MODELS),
    ...under(
      `${home}/research/2/downloads`,
      ANALYSTS,
      ...OF_COMPARISON,
      '/labels.csv',
      '/default-clusters.csv',
    ),
    ...under(`${home}/downloads`, ANALYSTS, '/label-sources.csv', '/blind-labels.csv'),

    ...under(home, TEACHER, '/classes'),
    ...under(`${home}/classes/all`, TEACHER, ...ofClass(school)),
    ...under(`${home}/classes/${own.classId}`, TEACHER, ...ofClass(school)),
    ...under(`${home}/classes/${other.classId}`, ADMINISTRATOR, ...ofClass(school)),
    ...under(`${home}/students/${own.student}`, TEACHER, ...OF_STUDENT),
    ...under(`${home}/students/${other.student}`, ADMINISTRATOR, ...OF_STUDENT),
  ];
}

/** The routes that take a POST: the address, who may, and the files to send. */
export function uploads({ home, files, upload }) {
  return [
    ['/student-search', SIGNED_IN, []],
    [`${home}/images?question=1`, EXPERT, [files.image]],
    ['/admin/backups/upload', ADMINISTRATOR, [files.questions]],
    [`${home}/imports`, UPLOADERS, [files.questions]],
    [`${home}/imports/${upload}?piece=0`, ITS_UPLOADER, [files.questions]],
  ];
}
