import type { JSX } from "preact";

/** Some text to copy, such as a link or an embed's markup. */
export function Snippet({ label, children }: { label: string; children: string }): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <input readOnly onFocus={(event) => event.currentTarget.select()} value={children} />
    </label>
  );
}

export function iframeOf(path: string, height: number, title: string): string {
  const source = location.origin + path.replaceAll("&", "&amp;");
  return `<iframe src="${source}" width="640" height="${height}" title="${title}" allowfullscreen></iframe>`;
}
