/** PO-BiDKT whose embeddings come from two graph convolutions over the links between questions and subjects. */
import { add, gather, matmul, mul, scatterAdd, tanh, unsqueeze, zerosLike } from '@/lib/analysis/nn/ops';
import { fixed, type Tensor } from '@/lib/analysis/nn/tensor';
import { neural } from './neural/train';
import { PAPER_SIZES, predictFrom } from './po-bidkt';

export const bigikt = neural({
  paper: PAPER_SIZES,
  build(modules) {
    const { parameters, plan, tags, outcomes } = modules;
    const W = (x: Tensor) => matmul(x, parameters.normal([plan.dim, plan.dim], plan.dim ** -0.5));
    const over = (counts: number[]) => unsqueeze(fixed(counts.map((count) => 1 / count)), -1);
    const [Eq, Es] = [modules.questionTable(), modules.subjectTable()]; // [Q, dim], [S, dim]

    const questionsOf = scatterAdd(zerosLike(Es), tags.subject, gather(Eq, tags.question));
    const s1 = tanh(add(W(Es), W(mul(questionsOf, over(tags.bySubject.map(({ length }) => length))))));

    const subjects = scatterAdd(zerosLike(Eq), tags.question, gather(s1, tags.subject));
    const tagCounts = outcomes.questions.map((question) => Math.max(1, new Set(question.subjects).size));
    const q2 = tanh(add(W(Eq), W(mul(subjects, over(tagCounts)))));

    return predictFrom(modules, { question: q2, subjects });
  },
});
