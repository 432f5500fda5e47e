import { Abilities } from '@/lib/analysis/ability/abilities';
import { fitAbility, fittingAbility } from '@/lib/analysis/ability/ability';
import type { AbilityModel } from '@/lib/data/analysis';
import type { Dataset } from '@/lib/data/dataset';
import type { MisconceptionModel, Fit } from '@/lib/data/fit';
import { ByQuestion, studentAt } from '@/lib/data/responses';
import type { Steps } from '@/lib/data/steps';
import { chancesOf, offersOf, type Chances, type Offer } from './chances';
import type { DiagnosticOptions } from './diagnostic-options';
import { MasteryModels } from './mastery';
import { fitMisconceptionModel } from './misconception-model';
import { MisconceptionTrace } from './misconception-trace';
import type { WarmStart } from './warm-start';

/** More responses than this no longer change an error's few parameters. */
const FITTED_CHANCES = 20_000;

/** Without an ability model that covers the bank, it fits one. */
export function createTracer(data: Dataset, stored?: AbilityModel): Tracer {
  const model = stored?.bias.length === data.questionOf.length ? stored : fitAbility(data);
  return new Tracer(new ByQuestion(data), model);
}

/** `createTracer` in steps, for the web server. It fits only what the warm start cannot supply. */
export function* creatingTracer(responses: ByQuestion, warmStart?: WarmStart): Steps<Tracer> {
  const model = yield* warmStart?.ability() ?? fittingAbility(responses.data);
  return new Tracer(responses, model, warmStart);
}

/** Follows errors through a course's responses. Each error's parameters are fitted on the whole course, once. */
export class Tracer {
  readonly data: Dataset;
  readonly abilities: Abilities;
  readonly mastery: MasteryModels;
  /** By `keyOf`. */
  private readonly models = new Map<string, MisconceptionModel>();
  /** Scratch space for `rowsOf`: 1 for each question that offers the error. */
  private readonly offered: Uint8Array;

  constructor(
    readonly responses: ByQuestion,
    model: AbilityModel,
    private readonly warmStart?: WarmStart,
  ) {
    this.data = responses.data;
    this.abilities = new Abilities(this.data, model, warmStart?.fit.unevenness);
    this.mastery = new MasteryModels(responses, warmStart);
    this.offered = new Uint8Array(this.data.questions.length);
  }

  /** Given `students`, only they are diagnosed, which takes no longer in a large course than in a small one. */
  trace(
    diagnostic: DiagnosticOptions,
    students?: readonly number[],
    model?: MisconceptionModel,
  ): MisconceptionTrace {
    const offers = offersOf(this.data, diagnostic.options);
    model ??= this.modelOf(diagnostic, offers);
    const chances = chancesOf(this.abilities, offers, this.rowsOf(offers, students));
    return new MisconceptionTrace(this.abilities, diagnostic, offers, model, chances);
  }

  chances({ options }: DiagnosticOptions): Chances {
    const offers = offersOf(this.data, options);
    return chancesOf(this.abilities, offers, this.rowsOf(offers));
  }

  /** Fits an error's parameters to the responses that are `counted`. */
  fitModel(
    diagnostic: DiagnosticOptions,
    counted: (student: number, row: number) => boolean = () => true,
  ): MisconceptionModel {
    const offers = offersOf(this.data, diagnostic.options);
    const rows = this.rowsOf(offers);
    const every = Math.ceil(rows.length / FITTED_CHANCES);
    let [student, end] = [0, 0];
    const sample = rows.filter((row) => {
      if (row >= end) end = this.data.historyStart[(student = studentAt(this.data, row)) + 1];
      return student % every === 0 && counted(student, row);
    });
    return fitMisconceptionModel(chancesOf(this.abilities, offers, sample), offers.length);
  }

  /** The parameters of the course and these errors, from which a later Tracer can start. */
  fit(errors: readonly DiagnosticOptions[]): Fit {
    const { data, abilities } = this;
    const models = errors.map((diagnostic) => {
      const offers = offersOf(data, diagnostic.options);
      return [keyOf(offers), this.modelOf(diagnostic, offers)] as const;
    });
    return {
      optionStart: data.optionStart,
      keys: Int32Array.from(data.questions, ({ key }) => key),
      chosen: this.responses.chosen,
      ability: abilities.model,
      unevenness: abilities.unevenness,
      errors: Object.fromEntries(models),
      subjects: this.mastery.all(),
    };
  }

  private modelOf(diagnostic: DiagnosticOptions, offers: Offer[]): MisconceptionModel {
    const key = keyOf(offers);
    let model = this.models.get(key);
    if (!model) {
      model = this.warmStart?.error(key, questionsOf(offers)) ?? this.fitModel(diagnostic);
      this.models.set(key, model);
    }
    return model;
  }

  /** The responses that chose an option in one of the offers' questions, in rising order. */
  private rowsOf(offers: Offer[], students?: readonly number[]): Int32Array {
    const { historyStart, question, answer } = this.data;
    if (!students) return this.responses.ofAny(questionsOf(offers)).filter((row) => answer[row] >= 0);
    const { offered } = this;
    const rows: number[] = [];
    for (const offer of offers) offered[offer.question] = 1;
    for (const s of students) {
      for (let row = historyStart[s], end = historyStart[s + 1]; row < end; row++)
        if (offered[question[row]] && answer[row] >= 0) rows.push(row);
    }
    for (const offer of offers) offered[offer.question] = 0;
    return new Int32Array(rows).sort();
  }
}

/** Identifies an error by its questions and positions, which stay the same as the bank grows. */
const keyOf = (offers: Offer[]) =>
  offers.map(({ question, positions }) => `${question}:${positions.join('')}`).join();

const questionsOf = (offers: Offer[]) => offers.map(({ question }) => question);
