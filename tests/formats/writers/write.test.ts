import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { demoCourse } from '@/lib/analysis/simulator/demo/course';
import { unguard } from '@/lib/formats/tables/csv';
import * as write from '@/lib/formats/writers/write';
import { labelsOf, read, responsesOf } from '@/tests/formats/helpers';

const whole = (pieces) => [...pieces].join('');
const { data: bank } = read('question,correct_option\nQ1,D\nQ2,C\nQ3,');

test('formulas are written as text, and negative numbers as numbers', () => {
  expect(write.toCsv(['x'], [['=1+1'], ['-2+3'], ['@a'], ['a;=b'], ['-3.5'], [-3], [NaN]])).toBe(
    `x\n"'=1+1"\n"'-2+3"\n"'@a"\n"a;=b"\n-3.5\n-3\n\n`,
  );
});

test('no cell is ever a formula, and each reads back as it was', () => {
  const cell = fc.string({ unit: fc.constantFrom(...`=+-@'"\t\n ,;1.a`), maxLength: 5 });
  fc.assert(
    fc.property(cell, (text) => {
      const [, [written]] = Papa.parse(write.toCsv(['x', 'y'], [[text, 1]]), {
        delimiter: ',',
        newline: '\n',
      }).data;
      expect(written).not.toMatch(/^(?!-\d+(\.\d+)?$)\s*[=+\-@]/);
      expect(unguard(written)).toBe(text);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a course reads back unchanged', () => {
  const { data, labels } = demoCourse();
  const course = read(
    whole(write.responsesCsv(data)),
    write.questionsCsv(data),
    write.labelsCsv(data, labels),
  );
  expect(course.data.questions).toEqual(data.questions);
  expect(responsesOf(course).join()).toBe(responsesOf({ data }).join());
  expect(course.data.time.join()).toBe(data.time.join());
  expect([course.data.classOf, labelsOf(course), course.notices]).toEqual([
    data.classOf,
    labelsOf({ data, labels }),
    [],
  ]);
});

test.each([
  `student,question,option,timestamp,class\n"'=s",Q1,A,2026-01-01T09:00:00.250Z,9B\nt,Q1,*,,\nt,Q2,,,\n`,
  'student,question,correct,subjects\ns,Q1,1,x|y\ns,Q2,0,\n',
])('responses are written as they were read: %j', (text) => {
  expect(whole(write.responsesCsv(read(text).data))).toBe(text);
});

test('clusters.csv has a row per wrong option, and names that cannot be confused', () => {
  const member = (option) => ({ option, confidence: 2 / 3 });
  const clusters = [
    { misconception: 'Cluster 2', status: 'supported', members: [member(0), member(4)] },
    { status: 'suggested', members: [member(1)] },
  ];
  const labels = [
    { option: 0, misconception: 'Other' },
    { option: 0, misconception: 'Cluster 2' },
    { option: 5, misconception: 'Alone' },
  ];
  expect(write.clustersCsv(bank, clusters, labels).split('\n')).toEqual([
    'question,option,cluster,status,confidence',
    'Q1,A,Cluster 2,labelled,1',
    'Q1,B,cluster 2 (unnamed),suggested,0.6667',
    'Q1,C,,,',
    'Q2,A,Cluster 2,supported,0.6667',
    'Q2,B,Alone,labelled,1',
    '',
  ]);
});

test('suggestions, diagnoses and metrics', () => {
  const suggestions = [
    { misconception: 'x', probability: 0.7 },
    { misconception: 'y', probability: 0.1 },
  ];
  expect(write.suggestionsCsv(bank, [{ option: 4, suggestions }])).toBe(
    'question,option,rank,misconception,probability\nQ2,A,1,x,0.7\nQ2,A,2,y,0.1\n',
  );
  const diagnoses = [{ student: 1, probability: 0.91234, picked: 3, chances: 4 }];
  expect(whole(write.diagnosesCsv(['s', 't'], [{ misconception: 'x', diagnoses }]))).toBe(
    'student,misconception,probability,picked,chances\nt,x,0.9123,3,4\n',
  );
  expect(
    write.metricsCsv({
      clustering: { ari: -0.25 },
      training: null,
      settings: { k: undefined },
      notices: ['a'],
    }),
  ).toBe('metric,value\nclustering.ari,-0.25\ntraining,\nsettings.k,\nnotices.0,a\n');
});
