// The only script that the page loads. Python places widgets (see parts.widget), and these bring them to life.
import { comparison } from "./scripts/comparison.mjs";
import { composer } from "./scripts/composer.mjs";
import { runCopying, runMenus } from "./scripts/controls.mjs";
import { holdFocusInDialogs } from "./scripts/dialogs.mjs";
import { dials } from "./scripts/dials.mjs";
import { explorer } from "./scripts/explorer/served.mjs";
import { gallery } from "./scripts/gallery.mjs";
import { judging } from "./scripts/judging.mjs";
import { listenForKeys } from "./scripts/keys.mjs";
import { followLinks, navigate } from "./scripts/navigation.mjs";
import { network } from "./scripts/network.mjs";
import { preview } from "./scripts/preview.mjs";
import { shortlist } from "./scripts/shortlist.mjs";
import { upload } from "./scripts/upload.mjs";
import { verdicts } from "./scripts/verdicts.mjs";
import { viewer } from "./scripts/viewer.mjs";
import { mountWidgets } from "./scripts/widgets.mjs";
import { workshop } from "./scripts/workshop.mjs";

window.dash_clientside.ladeca = { go: ({ link, replace }) => navigate(link, { replace }) };

followLinks();
listenForKeys();
holdFocusInDialogs();
runMenus();
runCopying();
mountWidgets({ comparison, composer, dials, explorer, gallery, judging, network, preview, shortlist, upload, verdicts, viewer, workshop });
