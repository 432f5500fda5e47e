export function DownloadLinks({ courseId, files }: { courseId: string; files: string[] }) {
  return files.map((file) => (
    <a key={file} href={`/courses/${courseId}/downloads/${file}`} download className="button">
      <span aria-hidden>↓</span> {file}
    </a>
  ));
}
