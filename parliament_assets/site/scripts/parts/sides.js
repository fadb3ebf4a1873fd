// Who changed sides between two votes.
"use strict";

function sideChanges(earlier, later) {
  return [];
}
