// A made-up export of each layout, in the folder of this name, with what it must be read as.
import fs from 'node:fs';

export const EXPORTS = {
  'google-forms': {
    layout: 'Google Forms',
    responses: {
      'Zoë Heath': '2+3×4=14 | Half of 1?=1/2',
      'Ben Okoro': '2+3×4=20 | Half of 1?=blank',
      'Tess Lund': '2+3×4=14 | Half of 1?=0.20',
    },
    keys: ['14', '1/2'],
    notices: [/"Tick the primes": several options/, /"Any comments\?": not graded/],
  },
  'google-sheet': {
    layout: 'Students by questions',
    responses: {
      'zoe@example.org': 'What is 2+3×4?=14 | What is half of 1?=1/2',
      'ben@example.org': 'What is 2+3×4?=20 | What is half of 1?=None',
    },
    keys: ['14', '1/2'],
    notices: [/"Score": not a question/i],
  },
  'microsoft-forms': {
    layout: 'Microsoft Forms',
    responses: { 'Zoë Heath': '2+3×4=14 | Which is true?=x<3', 'Ben Okoro': '2+3×4=20 | Which is true?=x>3' },
    keys: ['14', 'x<3'],
  },
  moodle: {
    layout: 'Moodle Responses',
    responses: {
      'zoe@example.org': 'Work out: 2-5=-3 | Simplify 2:4=2:1',
      'ben@example.org': 'Work out: 2-5=3 | Simplify 2:4=1:2 | Work out: 2-5=-3 | Double 4=blank',
    },
    keys: ['-3', '1:2', '8'],
    notices: [/row 5: the attempt is not finished/],
  },
  'canvas-classic': {
    layout: 'Canvas Student Analysis',
    responses: {
      S1: '2+3×4=14 | Which is larger?=999 | Which is larger? (2)=0.5',
      S2: '2+3×4=20 | Which is larger?=blank | Which is larger? (2)=0.45 | 2+3×4=14 | Which is larger?=1,000',
    },
    keys: ['14', '1,000', '0.5'],
  },
  'canvas-new-quizzes': {
    layout: 'Canvas New Quizzes',
    responses: { 11: 'Square x=x^2', 12: 'Square x=x2' },
    keys: ['x^2'],
    notices: [/"Say why.": not multiple choice/],
  },
  zipgrade: {
    layout: 'ZipGrade',
    responses: {
      '0041': 'Forces Q1 (version A)=D | Forces Q3 (version A)=blank',
      '0042': 'Forces Q1 (version B)=several | Forces Q3 (version B)=D',
    },
    keys: ['D', 'A', 'B', 'D'],
  },
  gradescope: {
    layout: 'Gradescope',
    responses: {
      '001': 'Q1 (version A)=B | Q2 (version A)=A',
      '002': 'Q1 (version B)=several | Q2 (version B)=A',
    },
    keys: ['B', 'C', 'D', 'A'],
    notices: [/row 4: no sheet was scanned/],
  },
  kahoot: {
    layout: 'Kahoot',
    responses: { Zoë: 'Ten hundreds make=1,000 | 2+3×4=14', Ben: 'Ten hundreds make=blank | 2+3×4=20' },
    keys: ['1,000', '14'],
    notices: [/"Ready\?": not multiple choice/, /"An even number": it has several right answers/],
  },
  plickers: {
    layout: 'Plickers',
    responses: {
      'Zoë Heath': '2+3×4=A | Half of 1, as a decimal=C',
      'Ben Okoro': '2+3×4=B | Half of 1, as a decimal=blank',
    },
    keys: ['A', 'C'],
    notices: [/row 9: no answers/],
  },
  blackboard: {
    layout: 'Blackboard',
    responses: { zheath: '2+3×4=14 | Solve x+1<4=x<3', bokoro: 'Solve x+1<4=x<5 | 2+3×4=blank' },
    keys: ['14', 'x<3'],
    notices: [/"Say why.": marked by hand/],
  },
  socrative: {
    layout: 'Socrative',
    responses: { 'Zoë Heath': '2+3×4=14 | Zero is even=True', 'Ben Okoro': '2+3×4=20 | Zero is even=False' },
    keys: ['14', 'True'],
    notices: [/row 4: not a student/, /rows 7, 8: a total or a footer/, /"Say why.": not multiple choice/],
  },
  grid: {
    layout: 'Students by questions',
    responses: { '007': 'Q1=D | Q2=A | Q3=T', 7: 'Q1=blank | Q2=several | Q3=F' },
    keys: ['D', 'C', 'T'],
    notices: [/row 6: a total/, /row 5: no answers/, /"Total": not a question/],
  },
  scantron: {
    layout: 'Scantron',
    responses: { '0041': 'Q1=D | Q2=A | Q3=A', '0042': 'Q1=B | Q2=blank | Q3=several' },
    keys: ['D', 'C', 'A'],
  },
  'long-table': {
    layout: 'Long table',
    responses: { s1: 'A9=A | A7=B', s2: 'A7=C' },
    keys: ['B', 'A'],
    notices: [/"Device": not used/],
  },
  'eedi-2020': {
    layout: 'Eedi 2020 answers',
    responses: { 70: '9001=C | 9002=B', 71: '9001=D' },
    keys: ['C', 'A'],
  },
  'eedi-2024': {
    layout: 'Eedi 2024 questions',
    responses: {},
    keys: ['B'],
    notices: [/misconception_mapping/],
  },
  ednet: {
    layout: 'EdNet KT1',
    responses: { ednet: 'q9001=B | q9002=blank | q9001=C' },
    keys: [undefined, undefined],
    notices: [/No key/],
  },
  assistments: {
    layout: 'ASSISTments 2009',
    responses: { 70: '9001=right | 9002=wrong', 71: '9003=right' },
    keys: [undefined, undefined, undefined],
    notices: [/Left out 1 row with the same/],
  },
  'kdd-cup': {
    layout: 'KDD Cup 2010',
    responses: { k1: 'EQ1: 2x+1 = 7=wrong | EQ1: 2x = 6=right', k2: 'EQ2: 2x = 6=right' },
    keys: [undefined, undefined, undefined],
  },
};

export const textOf = (name) => fs.readFileSync(new URL(`exports/${name}.csv`, import.meta.url), 'utf8');
