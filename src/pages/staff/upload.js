// The file of grades that a course system takes.

import { openDialog } from "../shared/dialog.js";
import { html, paragraph } from "../shared/dom.js";
import { ask } from "./connection.js";
import { labelled, operationForm, setOptions } from "./forms.js";
import { lab } from "./lab.js";

/** @import { Answer } from "./connection.js" */

/** @typedef {{bytes: string, remarks: string[]}} UploadFile */

/** The most that the server takes in one message. */
const LARGEST_MIB = 8;

export function openUpload() {
  const section = lab.section || null;
  const file = html("input", { type: "file", required: true });
  const encoding = setOptions(html("select"), [
    ["", "UTF-8"],
    ["windows-1252", "Windows-1252, as from Excel"],
  ]);

  /** @returns {Promise<Answer<UploadFile>>} */
  const fill = async () => {
    const chosen = file.files?.[0];
    if (chosen && chosen.size > LARGEST_MIB << 20)
      return {
        output: null,
        error: `that file is over ${LARGEST_MIB} MiB; gridhall report --into takes it`,
      };
    const bytes = await chosen?.arrayBuffer().catch(() => undefined);
    if (!bytes) return { output: null, error: "that file cannot be read; choose it again" };
    return ask("upload-file", {
      export: new Uint8Array(bytes).toBase64(),
      encoding: encoding.value || null,
      section,
    });
  };
  openDialog(
    section ? `Grades of ${section}` : "Grades to upload",
    paragraph(
      "Export the gradebook from Canvas, Moodle, Blackboard or Brightspace. You get the same file back with the grades in it, to upload there.",
    ),
    operationForm(
      [labelled("The exported file", file), labelled("Its encoding", encoding)],
      "Fill it in and download",
      fill,
      save,
    ),
    html("h3", {}, "With no export"),
    operationForm(
      [],
      "Download a row for each student",
      () => ask("upload-file", { section }),
      save,
    ),
  );
}

/** @param {UploadFile} upload */
function save({ bytes, remarks }) {
  const href = URL.createObjectURL(new Blob([Uint8Array.fromBase64(bytes)], { type: "text/csv" }));
  html("a", { href, download: "grades.csv" }).click();
  URL.revokeObjectURL(href);
  return paragraph(["Downloaded as grades.csv.", ...remarks].join("\n"));
}
