import { expect, test } from 'vitest';
import { answering, answersOf, keysOf, read } from '@/tests/formats/helpers';

const listing = (...texts) =>
  `question,correct_option,${texts.map((_, i) => `option_${'ABCDEFGHIJK'[i]}`).join()}\nQ1,A,${texts.join()}`;
const keyed = (key) => `question,correct_option\nQ1,${key}`;

test.each([
  ['letters in any case', keyed('A'), ['a', ' B ', '(c)', 'D.'], ['A', 'B', 'C', 'D']],
  ['numbers for letters', keyed('C'), ['1', '3', '4.0'], ['A', 'C', 'D']],
  ['letters for numbers', keyed('3'), ['A', 'c'], ['1', '3']],
  ['numbers from 0, as in the key', keyed('2'), ['0', '1', '2', '3'], ['0', '1', '2', '3']],
  ['texts', listing('\\( 14 \\)', 'Paris', '1/2'), ['14', 'paris', '1/2'], ['A', 'B', 'C']],
  ['texts that differ in case', listing('CO', 'Co'), ['Co', 'CO'], ['B', 'A']],
  ['texts that look like counting', listing('2', '3', '12'), ['2', '3', '12'], ['A', 'B', 'C']],
  ['counting that looks like texts', listing('2', '3', '12'), ['1', '2', '3'], ['A', 'B', 'C']],
  ['letters that are also texts', listing('B', 'A'), ['A', 'B'], ['A', 'B']],
  ['texts that look like no answer', listing('None', '-', 'AB'), ['None', '-', 'AB'], ['A', 'B', 'C']],
  ['texts without a list', keyed('NA'), ['NA', '0.50', '0.5', 'a', '-3'], ['NA', '0.50', '0.5', 'a', '-3']],
  ['true and false', keyed('F'), ['t', 'F'], ['T', 'F']],
  ['true and false as a spreadsheet writes them', keyed('True'), ['TRUE', 'False'], ['True', 'False']],
  ['blanks', keyed('A'), ['A', '', '-', 'NA', 'n/a'], ['A', 'blank', 'blank', 'blank', 'blank']],
  ['several letters', keyed('A'), ['AC', 'a;c', 'A, B', '*'], Array(4).fill('several')],
  ['several numbers', keyed('1'), ['1', '2', '1|3', '1,2'], ['1', '2', 'several', 'several']],
  ['several texts', listing('red', 'blue'), ['red', 'red; blue'], ['A', 'several']],
])('reads %s', (_, questions, given, expected) => {
  expect(answersOf(read(questions, answering(...given)))).toEqual(expected);
});

test.each([
  ['a number that could be either', listing('2', '3', '4'), ['2', '3'], /row 2.*could be option B or A/],
  ['a text that two options have', listing('x', 'y', 'y'), ['x', 'y'], /row 3.*could be option B or C/],
  ['a text that a spreadsheet mangled', listing('1/2', '1/3'), ['1/3', '02-Jan'], /row 3: option "02-Jan"/],
  ['a stray number among texts', listing('14', '20', '24'), ['14', '20', '3'], /row 4: option "3"/],
  ['texts against a lettered key', keyed('A'), ['14', '20'], /no option_A/],
  ['letters against a worded key', keyed('14'), ['A', 'B'], /is not one of its options/],
  ['counting from 0 against a lettered key', keyed('C'), ['0', '1', '2'], /row 2: option "0"/],
  ['an eleventh answer', keyed('w0'), Array.from({ length: 11 }, (_, i) => `w${i}`), /row 12.*may have 10/],
  ['eleven listed options', listing(...'lmnopqrstuv'), [], /row 2.*more than 10 options/],
])('refuses %s', (_, questions, given, message) => {
  expect(() => read(questions, answering(...given))).toThrow(message);
});

test('reads a key given as its text', () => {
  expect(keysOf(read('question,correct_option,option_A,option_B\nQ1,14,20,14\nQ2,1,3,1'))).toEqual([
    'B',
    'B',
  ]);
});

test('adds the options that must exist though nobody chose them', () => {
  const names = ({ data }) => data.questions.map(({ options }) => options.map(({ name }) => name).join(''));
  expect(names(read(answering('J', 'D', 'A')))).toEqual(['ABCDJ']);
  expect(names(read(`${listing('x', '', 'z')}\nQ2,A,,,`))).toEqual(['ABC', 'ABC']);
});
