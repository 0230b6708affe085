import type { SiteFacts, SiteLinks, View } from '../app/site/view.js';
import type { Lang } from '../core/lang.js';
import type { LineRange } from '../core/lines.js';
import { linkTo, ROUTES, rootFrom } from '../core/routes.js';
import { type Translate, translator } from '../core/translate.js';
import { WORDS } from '../core/words.js';
import { CARDS } from './strings/cards.js';
import { COMMON } from './strings/common.js';
import { EVIDENCE } from './strings/evidence.js';
import { REVIEW } from './strings/review.js';
import { SPOT_CHECKS } from './strings/spot-checks.js';

const TEXTS = { ...WORDS, ...COMMON, ...CARDS, ...EVIDENCE, ...REVIEW, ...SPOT_CHECKS };

export interface Context {
  lang: Lang;
  site: SiteFacts;
  links: SiteLinks;
  /** The href of the site's root. */
  root: string;
  t: Translate<keyof typeof TEXTS>;
  /** The href of a target. Undefined for null, which leaves an `<a>` as plain text. */
  to(target: string | null): string | undefined;
  fileHref(path: string, lines?: LineRange): string | undefined;
}

/** What every component starts from: `const { t, to } = context(Astro)`. */
export function context({ locals: { view } }: { locals: { view: View } }): Context {
  const { route, lang, site } = view;
  // A host shows the not-found page at any address, so its links cannot be relative.
  const isLost = route === ROUTES.notFound;
  const to = (target: string | null): string | undefined => {
    if (target === null) return undefined;
    return isLost && !target.includes('://') ? site.base + target : linkTo(route, target);
  };
  return {
    lang,
    site,
    links: site.links,
    root: isLost ? site.base : rootFrom(route),
    t: translator(TEXTS, lang),
    to,
    fileHref: (path, lines) => to(site.links.file(path, lines)),
  };
}

/** The page at `href`, with a form open on it. `draft` is such as `lesson:ID`. */
export function withForm(href: string | undefined, draft: string): string {
  return `${href}?draft=${encodeURIComponent(draft)}`;
}

export function percent(part: number, whole: number): string {
  const share = whole === 0 ? 0 : (100 * part) / whole;
  return share > 0 && share < 0.1 ? '<0.1%' : `${Math.floor(share * 10) / 10}%`;
}
