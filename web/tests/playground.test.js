// The playground's tests run in one process, so that they share a browser.
import './playground/checking.js';
import './playground/links.js';
import './playground/work.js';
import './playground/code.js';
import './playground/settings.js';
import './playground/picture.js';
import './playground/assistance.js';
import './playground/hosting.js';
