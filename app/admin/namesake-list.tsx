import { Link } from '@/app/_ui/link';
import type { Namesake } from '@/lib/store/privacy/other-courses';

/** Lists other courses that may have the child who is about to be erased, or was. */
export function NamesakeList({ namesakes }: { namesakes: Namesake[] }) {
  if (namesakes.length === 0)
    return <p className="text-soft">No other course has a student of this name, address or id.</p>;
  return (
    <div>
      <p className="text-warn">
        Other courses have a student of this name, address or id. An erasure covers one course, so open each
        to see if it is the same child.
      </p>
      <ul aria-label="In other courses" className="mt-1 flex flex-col gap-1">
        {namesakes.map(({ id, courseId, courseName, className }) => (
          <li key={id}>
            <Link href={`/courses/${courseId}/students/${id}/privacy`} className="link">
              {courseName}
            </Link>
            {className && <span className="text-soft"> · {className}</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
