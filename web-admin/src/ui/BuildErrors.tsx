import type { JSX } from "preact";
import type { BuildError } from "../api/types";
import { count } from "./format";

/** The compiler's errors, each with its line. With `onChoose`, each place is a button. */
export function BuildErrors(props: {
  errors: BuildError[];
  onChoose?: (error: BuildError) => void;
}): JSX.Element {
  const { errors, onChoose } = props;
  return (
    <div class="build-errors">
      <p class="problem" role="alert">
        The source has {count(errors.length, "error")}.
      </p>
      <ol>
        {errors.map((error, index) => {
          const place = `${error.file}, line ${error.line}`;
          const at = Math.max(0, error.column - 1);
          return (
            <li key={index}>
              {onChoose ? (
                <button class="link" onClick={() => onChoose(error)}>
                  {place}
                </button>
              ) : (
                <strong>{place}</strong>
              )}
              <p class="prose">{error.message}</p>
              <pre>
                {error.source.slice(0, at).trimStart()}
                <mark>{error.source.charAt(at) || " "}</mark>
                {error.source.slice(at + 1)}
              </pre>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
