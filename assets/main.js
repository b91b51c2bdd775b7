// Adds what a page can do without: search, copying, and small comforts.

import { addCopyButtons } from "./copy.js";
import { completeInstallBox } from "./install.js";
import { followContents, markCurrentFile, showAges } from "./reading.js";
import { startSearch } from "./searchbox.js";

for (const behaviour of [startSearch, completeInstallBox, addCopyButtons, followContents, markCurrentFile, showAges]) behaviour();
