// The text editor. It is a bundle of its own, so that only the page that needs it loads CodeMirror.
import { indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import { python } from "@codemirror/lang-python";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import type { BuildError } from "../api/types";
import type { Language } from "./draft";

export interface CodeEditor {
  /** Puts another file in it. */
  open: (text: string) => void;
  markErrors: (errors: BuildError[]) => void;
  goTo: (error: BuildError) => void;
  destroy: () => void;
}

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.modifier, tags.bool, tags.null], color: "var(--link)" },
  { tag: tags.comment, color: "var(--quiet)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.typeName], color: "var(--warm)" },
]);

const PANEL = { background: "var(--card)", color: "var(--text)", borderColor: "var(--line)" };

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "0.87rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "ui-monospace, monospace", lineHeight: "1.5" },
  ".cm-gutters": { ...PANEL, color: "var(--quiet)" },
  ".cm-tooltip, .cm-panels": PANEL,
  ".cm-cursor": { borderLeftColor: "var(--text)" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#8888881a" },
  ".cm-selectionBackground": { background: "#4d90fe55 !important" },
});

/** The text may have become shorter since it was built. */
function placeOf({ doc }: EditorState, error: BuildError): number {
  const line = doc.line(Math.max(1, Math.min(error.line, doc.lines)));
  return Math.min(line.from + Math.max(0, error.column - 1), line.to);
}

function diagnosticOf(state: EditorState, error: BuildError): Diagnostic {
  const from = placeOf(state, error);
  const to = state.wordAt(from)?.to ?? from;
  return { from, to: Math.max(from, to), severity: "error", message: error.message };
}

/** Left to the browser, typing over a selection adds inline styles, which the policy forbids. */
function typeOverSelection(event: InputEvent, view: EditorView): boolean {
  const { state } = view;
  const text = event.inputType === "insertText" ? (event.data ?? "") : "";
  if (text === "" || state.selection.main.empty) return false;
  view.dispatch(state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** In a shadow root its styles need no <style> element, which the page's security policy forbids. */
export function createEditor(
  host: HTMLElement,
  language: Language,
  onChange: (text: string) => void,
): CodeEditor {
  const root = host.attachShadow({ mode: "open" });
  const extensions = [
    Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])), // it is the page's
    basicSetup,
    keymap.of([indentWithTab]),
    indentUnit.of("    "),
    language === "python" ? python() : java(),
    lintGutter(),
    syntaxHighlighting(COLOURS),
    THEME,
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    EditorView.contentAttributes.of({ "aria-label": "Source code", tabindex: "0" }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) onChange(state.doc.toString());
    }),
  ];
  const view = new EditorView({ parent: root, root });
  return {
    open: (doc) => view.setState(EditorState.create({ doc, extensions })),
    markErrors: (errors) =>
      view.dispatch(
        setDiagnostics(
          view.state,
          errors.map((error) => diagnosticOf(view.state, error)),
        ),
      ),
    goTo: (error) => {
      view.dispatch({ selection: { anchor: placeOf(view.state, error) }, scrollIntoView: true });
      view.focus();
    },
    destroy: () => view.destroy(),
  };
}
