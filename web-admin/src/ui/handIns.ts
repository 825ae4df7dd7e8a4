// Which of the files that were chosen or dropped belong together. It knows nothing of the page.
import type { NamedFile } from "../api/upload";

export interface HandIn {
  title: string;
  files: NamedFile[];
  /** Each robot among the files was chosen by hand, so none needs asking about. */
  takesAll: boolean;
}

/** The server would pass over these too, but they could take a folder past the limit on uploads. */
export function isWorthSending(path: string): boolean {
  return !/(^|\/)(\.[^/]*|node_modules|venv|__pycache__)(\/|$)|\.(pdf|mp4|mov|pptx?|docx?)$/i.test(
    path,
  );
}

/** Loose source files may need each other, so they go as one. A team comes after its members. */
export function handInsOf(files: NamedFile[]): HandIn[] {
  const groups = new Map<string, NamedFile[]>();
  for (const file of files) {
    const folder = file.path.includes("/") ? file.path.replace(/\/.*/, "/") : undefined;
    const key = folder ?? (/\.(java|class|properties|py|json)$/i.test(file.path) ? "" : file.path);
    if (folder === undefined || isWorthSending(file.path.slice(folder.length)))
      groups.set(key, [...(groups.get(key) ?? []), file]);
  }
  const isTeam = ({ title }: HandIn): number => Number(/\.team$/i.test(title));
  return [...groups]
    .map(([key, own]) => ({
      title: key || own.map(({ path }) => path).join(", "),
      files: own,
      takesAll: key === "",
    }))
    .sort((a, b) => isTeam(a) - isTeam(b));
}
