export function setUpTheme(): void {
  const { dataset } = document.documentElement;
  document.querySelector('.theme')?.addEventListener('click', () => {
    const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    dataset.theme = isDark ? 'light' : 'dark';
    try {
      localStorage.setItem('source-study:theme', dataset.theme);
    } catch {
      // The choice then holds for this page only.
    }
  });
}
