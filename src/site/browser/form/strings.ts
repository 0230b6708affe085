import { translator } from '../../../core/translate.js';
import { WORDS } from '../../../core/words.js';
import { COMMON } from '../../strings/common.js';
import { EVIDENCE } from '../../strings/evidence.js';
import { FORM } from '../../strings/form.js';
import { SPOT_CHECKS } from '../../strings/spot-checks.js';
import { LANG } from '../page.js';

export const t = translator({ ...WORDS, ...COMMON, ...EVIDENCE, ...SPOT_CHECKS, ...FORM }, LANG);
