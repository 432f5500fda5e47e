import { loadCluster } from '@/app/_server/load';
import { searchStudents } from '@/app/_server/student-search';
import { Empty } from '@/app/_ui/empty';
import { Filters } from '@/app/_ui/forms/filters';
import { Link } from '@/app/_ui/link';
import { Notice } from '@/app/_ui/notice';
import { Pager, paginate, readQuery, withQuery, type PageProps } from '@/app/_ui/pager';
import { ChanceList } from '@/app/courses/[course]/classes/answer-list';
import { STATE_LOOKS } from '@/app/courses/[course]/classes/wording';
import { diagnosticOptionsOf } from '@/lib/analysis/diagnosis/diagnostic-options';
import { count } from '@/lib/views/format';
import { rowsBehindDiagnosis, countIn, studentsShowing } from '@/lib/views/teaching/students';
import { StudentRow } from './student-row';

const BANDS = ['likely', 'possible'] as const;

export default async function StudentsPage(props: PageProps<'number'>) {
  const { view, cluster } = await loadCluster(props.params);
  const home = `/courses/${view.course.id}`;
  if (view.course.responses === 0) {
    return (
      <Empty
        title="No responses yet"
        text="Once students’ responses are in, those who show this error are listed here."
      >
        <Link href={`${home}/data`} className="button button-primary">
          Upload responses
        </Link>
      </Empty>
    );
  }

  const query = await readQuery(props.searchParams);
  const { options, tentative } = diagnosticOptionsOf(cluster);
  const all = await studentsShowing(view, cluster);
  const { found, box } = await searchStudents(query, all, ({ label, className }) => [label, className]);
  const page = paginate(
    found.filter(({ band }) => !query.show || band === query.show),
    query,
    30,
  );
  const opened = page.items.find(({ student }) => query.student === String(student));
  const evidence = opened ? await rowsBehindDiagnosis(view, cluster, opened.student) : [];

  return (
    <>
      {tentative && (
        <Notice tone="warn">
          <p>
            <strong>Tentative.</strong> Neither people’s labels nor the responses back this cluster, so it may
            be no error at all. This list shows whose answers fit it, and is not a finding about any student.
          </p>
        </Notice>
      )}
      {all.length === 0 ? (
        <Empty
          title={tentative ? 'No student’s answers fit it' : 'No student clearly shows this error'}
          text="One wrong answer may be a slip. More questions that offer the error, or more responses, can tell."
        >
          <Link
            href={view.course.may.label ? `${home}/clusters/${cluster.number}/add` : `${home}/data`}
            className="button"
          >
            {view.course.may.label ? 'Find more options' : 'See the data'}
          </Link>
        </Empty>
      ) : (
        <>
          <Filters
            query={query}
            search="Student or class"
            students={box}
            choices={
              tentative
                ? []
                : [
                    { label: 'All', size: found.length },
                    ...BANDS.map((band) => ({
                      show: band,
                      label: STATE_LOOKS[band].words,
                      size: countIn(found, band),
                    })),
                  ]
            }
          />
          {page.total === 0 ? (
            <Empty title="No listed student matches" text="Try another name or class.">
              <Link href="?" className="button">
                Show all
              </Link>
            </Empty>
          ) : (
            <ul
              aria-label="Students"
              className={`card divide-y overflow-hidden ${tentative ? 'border-dashed border-edge' : ''}`}
            >
              {page.items.map((listed) => {
                const open = listed === opened;
                const toggle = withQuery(query, { student: open ? undefined : String(listed.student) });
                return (
                  <StudentRow key={listed.student} student={listed} tentative={tentative} toggle={toggle}>
                    {open && (
                      <div className="border-t bg-page">
                        <ChanceList
                          view={view}
                          label="Responses"
                          rows={evidence}
                          diagnostic={{ options, tentative }}
                        />
                      </div>
                    )}
                  </StudentRow>
                );
              })}
            </ul>
          )}
          <Pager page={page} />
        </>
      )}
      <p className="text-xs text-soft">
        A chance is an answered question that offers this error through its{' '}
        {count(
          options.length,
          options.length < cluster.members.length
            ? `${cluster.status === 'supported' ? 'surest' : 'labelled'} option`
            : 'option',
        )}
        . Recent answers count most, and ability is allowed for. Nobody is listed for choosing it only once.
      </p>
    </>
  );
}
