// The text editor as a component. It fetches code.ts when it is first shown.
import type { JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BuildError } from "../api/types";
import { Problem } from "../ui/parts";
import type * as code from "./code";
import type { Language } from "./draft";

const BUNDLE = "/assets/editor.js";

interface Props {
  /** The text is put in anew only when this changes. */
  fileKey: string;
  text: string;
  /** It is read only once. */
  language: Language;
  errors: BuildError[];
  /** The cursor goes there whenever this changes. */
  chosenError?: BuildError;
  onChange: (text: string) => void;
}

function useEditor(
  host: RefObject<HTMLElement>,
  latest: { current: Props },
): code.CodeEditor | "failed" | undefined {
  const [editor, setEditor] = useState<code.CodeEditor | "failed">();
  useEffect(() => {
    const made = (import(BUNDLE) as Promise<typeof code>).then(
      ({ createEditor }) =>
        host.current &&
        createEditor(host.current, latest.current.language, (text) =>
          latest.current.onChange(text),
        ),
    );
    made.then(
      (each) => setEditor(each ?? undefined),
      () => setEditor("failed"),
    );
    return () =>
      void made.then(
        (each) => each?.destroy(),
        () => undefined,
      );
  }, [host, latest]);
  return editor;
}

export function CodeBox(props: Props): JSX.Element {
  const { fileKey, errors, chosenError } = props;
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const loaded = useEditor(host, latest);
  const editor = loaded === "failed" ? undefined : loaded;
  useEffect(() => editor?.open(latest.current.text), [editor, fileKey]);
  useEffect(() => editor?.markErrors(errors), [editor, fileKey, errors]);
  useEffect(() => chosenError && editor?.goTo(chosenError), [editor, chosenError]);
  if (loaded === "failed")
    return <Problem>The editor could not be loaded. Reload the page.</Problem>;
  return <div class="code" ref={host} />;
}
