import { Empty } from './_ui/empty';
import { Link } from './_ui/link';
import { Shell } from './_ui/shell';

export default function NotFound() {
  return (
    <Shell>
      <Empty
        title="There is nothing at this address"
        text="It may have been deleted, or need a role that you do not have."
      >
        <Link href="/" className="button">
          Go to the courses
        </Link>
      </Empty>
    </Shell>
  );
}
