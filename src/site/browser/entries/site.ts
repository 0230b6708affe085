import { setUpColour } from '../colour.js';
import { takeEarlyInput } from '../early-input.js';
import { setUpLines } from '../lines.js';
import { setUpForms } from '../load-forms.js';
import { setUpPackageGraphs } from '../package-graph.js';
import { setUpContents, setUpKindFilter, setUpProgress } from '../reading.js';
import { setUpSearch } from '../search/box.js';
import { setUpSpotCheckTables } from '../spot-check-table.js';
import { setUpTheme } from '../theme.js';

const repeatEarlyInput = takeEarlyInput();
const source = document.querySelector<HTMLElement>('.source .code > code');
if (source) {
  setUpLines(source);
  setUpColour(source);
}
setUpTheme();
setUpSearch();
setUpProgress();
setUpContents();
setUpKindFilter();
setUpPackageGraphs();
setUpSpotCheckTables();
setUpForms();
repeatEarlyInput();
