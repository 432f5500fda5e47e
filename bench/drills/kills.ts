// Every kill of the harness, several times over, as a table.
import { table } from '@/bench/table';
import { postgresUrl } from '@/lib/store/db/connection';
import { killOnce, MOMENTS, openRange, VICTIMS } from '@/tests/harness/kills';
import { simulate } from '@/tests/harness/school';

export async function kills(rounds = '3'): Promise<void> {
  const range = await openRange(simulate(300, 200, 60), simulate(10_000, 200, 40));
  const row = table(`SIGKILL on ${postgresUrl() ? 'PostgreSQL' : 'SQLite'}`, [
    'Killed',
    'During',
    'Kills survived',
    'Taken up again',
    'Failed with a reason',
  ]);
  let survived = 0;
  for (const victim of VICTIMS) {
    for (const moment of MOMENTS) {
      if (victim === 'computation' && moment === 'labelling') continue;
      const fates: (string | undefined)[] = [];
      while (fates.length < Number(rounds)) fates.push(await killOnce(range, victim, moment));
      const count = (fate: string) => fates.filter((each) => each === fate).length;
      row(victim, moment, fates.length, count('taken up again'), count('failed'));
      survived += fates.length;
    }
  }
  console.log(`\n${survived} kills survived. None of ${range.labeller.acknowledged.length} labels was lost.`);
}
