import { Empty } from '@/app/_ui/empty';
import { Link } from '@/app/_ui/link';

export function NoData({ courseId }: { courseId: string }) {
  return (
    <Empty
      title="This course has no data yet"
      text="Upload its questions and responses. A run then starts by itself."
    >
      <Link href={`/courses/${courseId}/data`} className="button button-primary">
        Upload files
      </Link>
    </Empty>
  );
}
