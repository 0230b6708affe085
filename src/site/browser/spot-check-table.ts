import { create, fetchText, IS_SERVED } from './page.js';
import { t } from './strings.js';

const FACETS = ['area', 'verdict', 'state'] as const;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

interface Row {
  id: string;
  href: string;
  text: string;
  facets: Record<(typeof FACETS)[number], (string | null)[]>;
  tableRow: HTMLElement;
  option: HTMLElement;
}

function readRow(tableRow: HTMLElement, optionId: string): Row {
  const link = tableRow.querySelector('a');
  const subject = link?.textContent ?? '';
  const cut = tableRow.dataset.facets?.includes('"lesson"') ? 0 : subject.lastIndexOf('/') + 1;
  const verdict = tableRow.querySelector('.verdict')?.cloneNode(true) ?? '';
  return {
    id: tableRow.dataset.id ?? '',
    href: link?.href ?? '',
    text: tableRow.textContent.toLowerCase(),
    facets: JSON.parse(tableRow.dataset.facets ?? '{}') as Row['facets'],
    tableRow,
    option: create(
      'div',
      { role: 'option', id: optionId, 'aria-selected': 'false' },
      create('small', {}, subject.slice(0, cut)),
      create('b', {}, subject.slice(cut)),
      verdict,
    ),
  };
}

/** A record's own page has its excerpts, so the table stays small however many records there are. */
async function loadRecord(href: string): Promise<Element> {
  const record = new DOMParser().parseFromString(await fetchText(href), 'text/html').querySelector('.record');
  if (!record) throw new Error(`No record in ${href}`);
  for (const name of ['href', 'src']) {
    for (const node of record.querySelectorAll(`[${name}]`))
      node.setAttribute(name, new URL(node.getAttribute(name) ?? '', href).href);
  }
  for (const node of record.querySelectorAll('[id]')) node.removeAttribute('id');
  for (const heading of record.querySelectorAll('h1, h2, h3')) {
    heading.replaceWith(create(`h${Number(heading.tagName[1]) + 1}` as 'h2', {}, ...heading.childNodes));
  }
  return record;
}

function setUp(table: HTMLElement, form: HTMLFormElement, number: number): void {
  const rows = [...table.querySelectorAll<HTMLElement>('tbody tr')].map((row, at) =>
    readRow(row, `record_${number}_${at}`),
  );
  const list = create(
    'div',
    { role: 'listbox', tabindex: '0', 'aria-label': t('records') },
    ...rows.map(({ option }) => option),
  );
  const detail = create('div', { class: 'detail' });
  // Opened from the disk, a page cannot fetch the records, so the plain table stays.
  if (IS_SERVED) form.after(create('div', { class: 'browser' }, list, detail));
  const fields = [...form.querySelectorAll<HTMLInputElement>('[name]')];
  const chosen = (name: string): string => fields.find((field) => field.name === name)?.value ?? '';
  let shown = rows;
  let selected: Row | undefined;

  const select = async (row: Row | undefined): Promise<void> => {
    if (row && row === selected) return;
    selected?.option.setAttribute('aria-selected', 'false');
    selected = row;
    list.hidden = !row;
    if (!row) return detail.replaceChildren(create('p', { class: 'empty' }, t('noMatch')));
    row.option.setAttribute('aria-selected', 'true');
    list.setAttribute('aria-activedescendant', row.option.id);
    const record = await loadRecord(row.href).catch(() => create('a', { href: row.href }, t('openRecord')));
    if (selected === row) detail.replaceChildren(record);
  };
  const filter = (wantedId = selected?.id): void => {
    const words = chosen('text').toLowerCase().split(/\s+/);
    const wanted = FACETS.map((name) => [name, chosen(name)] as const).filter(([, value]) => value !== '');
    for (const { facets, text, option, tableRow } of rows) {
      option.hidden = tableRow.hidden = !(
        wanted.every(([name, value]) => facets[name].includes(value)) && words.every((word) => text.includes(word))
      );
    }
    shown = rows.filter(({ option }) => !option.hidden);
    form.querySelector('output')?.replaceChildren(t('shown', { n: shown.length, of: rows.length }));
    if (IS_SERVED) void select(shown.find(({ id }) => id === wantedId) ?? shown[0]);
  };
  const writeUrl = (): void => {
    const url = new URL(location.href);
    for (const { name, value } of [...fields, { name: 'record', value: selected?.id ?? '' }]) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(null, '', url);
  };
  const choose = (row: Row | undefined): void => {
    if (!row) return;
    void select(row);
    row.option.scrollIntoView({ block: 'nearest' });
    writeUrl();
  };

  list.addEventListener('click', ({ target }) => choose(shown.find(({ option }) => option.contains(target as Node))));
  list.addEventListener('keydown', (event) => {
    const step = STEPS[event.key];
    if (step === undefined || !selected) return;
    event.preventDefault();
    choose(shown[Math.max(0, Math.min(shown.length - 1, shown.indexOf(selected) + step))]);
  });
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('input', () => {
    filter();
    writeUrl();
  });
  const query = new URLSearchParams(location.search);
  for (const field of fields) field.value = query.get(field.name) ?? '';
  filter(query.get('record') ?? undefined);
  if (selected) list.scrollTop = selected.option.offsetTop - (shown[0]?.option.offsetTop ?? 0) - list.clientHeight / 3;
}

export function setUpSpotCheckTables(): void {
  for (const [number, table] of document.querySelectorAll<HTMLElement>('.spot-checks').entries()) {
    const form = table.querySelector('form');
    if (form) setUp(table, form, number);
  }
}
