// The server has both texts now. The tab's copy would only bring the conflict back.
import { store } from "../storage.js";
import { backupName } from "./autosave.js";

const form = document.querySelector("main form");
store("sessionStorage", backupName(form), null);
