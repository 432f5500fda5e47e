import { loadGroup } from '@/app/_server/load-groups';
import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';
import { Pager, paginate, readQuery, withQuery, type PageProps } from '@/app/_ui/pager';
import { NoErrors } from '@/app/courses/[course]/classes/[class]/no-errors';
import { QueryField, QueryForm } from '@/app/courses/[course]/classes/query-form';
import { CsvLink } from '@/app/courses/[course]/classes/table-parts';
import { SubjectSelect } from '@/app/courses/[course]/subject-select';
import { whole } from '@/lib/views/format';
import { heatMapOf, isTooLargeForDates, MOST_STUDENTS_BY_DATE } from '@/lib/views/teaching/heat-map';
import { Grid, Legend, MOST_COLUMNS } from './grid';

export default async function HeatMapPage(props: PageProps<'class'>) {
  const { view, group, base } = await loadGroup(props.params);
  const query = await readQuery(props.searchParams);
  if (isTooLargeForDates(group.members, query)) {
    const text = `Dates can be set for up to ${whole(MOST_STUDENTS_BY_DATE)} students. Open one class, or leave them out.`;
    return (
      <Empty title="Too many students for dates" text={text}>
        <Link href={withQuery({ subject: query.subject }, {})} className="button">
          Show without dates
        </Link>
      </Empty>
    );
  }
  const heatMap = await heatMapOf(view, group.members, query);
  const { errors, rows, subjects } = heatMap;
  const filters = [query.subject, query.from && `from ${query.from}`, query.to && `up to ${query.to}`].filter(
    Boolean,
  );
  if (errors.length === 0 && filters.length === 0) return <NoErrors view={view} group={group} />;
  const page = paginate(rows, query, 40);

  return (
    <>
      <div className="flex flex-wrap items-end justify-between gap-2">
        <QueryForm query={query} submit="Filter">
          {query.sort && <input type="hidden" name="sort" value={query.sort} />}
          <QueryField label="Subject">
            <SubjectSelect subjects={subjects} defaultValue={query.subject} className="field max-w-64" />
          </QueryField>
          {view.data.time && (
            <>
              <QueryField label="From">
                <input type="date" name="from" defaultValue={query.from} className="field" />
              </QueryField>
              <QueryField label="To">
                <input type="date" name="to" defaultValue={query.to} className="field" />
              </QueryField>
            </>
          )}
        </QueryForm>
        <CsvLink href={`${base}/downloads/heat-map.csv${withQuery(query, { page: undefined })}`} />
      </div>
      <p className="hidden print:block">{filters.join(', ')}</p>
      {errors.length === 0 ? (
        <Empty title="Nobody showed an error there" text="Try another subject or other dates.">
          <Link href="?" className="button">
            Show all
          </Link>
        </Empty>
      ) : (
        <>
          <Legend dated={Boolean(query.from) || Boolean(query.to)} />
          <Grid
            view={view}
            base={base}
            errors={errors}
            rows={await heatMap.fill(page.items, MOST_COLUMNS)}
            query={query}
          />
          <Pager page={page} />
          {errors.length > MOST_COLUMNS && (
            <p className="text-xs text-soft">
              These are the {MOST_COLUMNS} most widespread of {whole(errors.length)} errors. Choose a subject
              to see others, or download them all.
            </p>
          )}
        </>
      )}
    </>
  );
}
