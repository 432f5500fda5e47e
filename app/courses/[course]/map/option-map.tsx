'use client';

import { useMemo, useState } from 'react';
import { idOf, optionsIn, useBench } from '@/app/courses/[course]/_workbench/bench';
import { DecisionButton, KeyButton, PickerButton } from '@/app/courses/[course]/_workbench/buttons';
import type { Place } from '@/lib/store/course/bank';
import { count, whole } from '@/lib/views/format';
import { MapCanvas } from './map-canvas';
import { PointCard } from './point-card';
import type { Points } from './points';

const MOST_READ = 6;
/** More would not fit in one request. */
const MOST_DECIDED = 10_000;

export function OptionMap({ points, mayLabel }: { points: Points; mayLabel: boolean }) {
  const [hovered, setHovered] = useState<Place>();
  const [lasso, setLasso] = useState(false);
  // Selected by question and position, not by index, since a new run may reorder the points.
  const [places, setPlaces] = useState(new Set<string>());
  const nameAt = (i: number) => `${points.question[i]} ${points.position[i]}`;
  const placeAt = (i: number): Place => ({ question: points.question[i], position: points.position[i] });
  const select = (some: number[]) => setPlaces(new Set(some.map(nameAt)));

  const matches = useMemo(() => [...points.matched.keys()].filter((i) => points.matched[i]), [points]);
  const selected = useMemo(
    () =>
      places.size === 0
        ? []
        : matches.filter((i) => places.has(`${points.question[i]} ${points.position[i]}`)),
    [points, matches, places],
  );
  const justDecided = optionsIn(useBench().pending);
  const options = selected
    .filter((i) => !points.decided[i])
    .map(placeAt)
    .filter((place) => !justDecided.has(idOf(place)));
  const bulk = { disabled: options.length === 0 || options.length > MOST_DECIDED, onSent: () => select([]) };

  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <div className="flex flex-col gap-2">
        <MapCanvas
          points={points}
          matches={matches}
          selected={selected}
          lasso={lasso}
          onHover={(i) => setHovered(placeAt(i))}
          onSelect={select}
        />
        <p className="text-xs text-soft">
          {count(matches.length, 'wrong option')}. An island is a subject and a disc a cluster; like ones are
          drawn together. Close up, ● is undecided and ■ decided. Grey is in no cluster, or has no label.
        </p>
      </div>
      <aside className="flex flex-col gap-3 lg:max-h-[calc(100vh-11rem)] lg:overflow-y-auto">
        <section aria-label="Selection" className="card flex flex-col gap-2 p-3">
          <div className="flex flex-wrap gap-1.5">
            <KeyButton
              shortcut="l"
              aria-pressed={lasso}
              className={`button button-small ${lasso ? 'button-primary' : ''}`}
              onPress={() => setLasso(!lasso)}
            >
              Lasso
            </KeyButton>
            <KeyButton shortcut="e" onPress={() => select(selected.length > 0 ? [] : matches)}>
              {selected.length > 0 ? 'Select none' : `Select all ${whole(matches.length)}`}
            </KeyButton>
          </div>
          <p role="status" className="text-soft">
            {selected.length === 0
              ? 'Point to read a question. Drag with Shift, or with the lasso on, to select.'
              : `${count(selected.length, 'option')} selected${options.length < selected.length ? `, of which ${whole(selected.length - options.length)} are decided and stay as they are` : ''}.`}
          </p>
          {mayLabel && options.length > MOST_DECIDED && (
            <p className="text-warn">Select at most {whole(MOST_DECIDED)} to label at once.</p>
          )}
          {mayLabel && selected.length > 0 && (
            <div className="flex flex-wrap gap-1.5">
              <PickerButton
                named
                shortcut="f"
                label={`Label ${whole(options.length)} as`}
                decision={{ kind: 'accept', options }}
                {...bulk}
              />
              <DecisionButton shortcut="n" decision={{ kind: 'mark-unnameable', options }} {...bulk}>
                No nameable error
              </DecisionButton>
            </div>
          )}
        </section>
        {hovered && selected.length === 0 && <PointCard {...hovered} />}
        {selected.slice(0, MOST_READ).map((i) => (
          <PointCard key={nameAt(i)} {...placeAt(i)} />
        ))}
        {selected.length > MOST_READ && (
          <p className="text-soft">and {whole(selected.length - MOST_READ)} more</p>
        )}
      </aside>
    </div>
  );
}
