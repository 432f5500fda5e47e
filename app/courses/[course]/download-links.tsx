import { DownloadLink } from '@/app/_ui/download-link';

export function DownloadLinks({ courseId, files }: { courseId: string; files: string[] }) {
  return files.map((file) => (
    <DownloadLink key={file} href={`/courses/${courseId}/downloads/${file}`}>
      {file}
    </DownloadLink>
  ));
}
