import { blank } from '../../tree-sitter/conditions.js';

export const INCLUDE_GUARD = /^#[ \t]*ifndef[ \t]+(\w+)[ \t]*\n#[ \t]*define[ \t]+\1\b.*/gm;

// The preprocessor is not run, so macros that only annotate a declaration would read as syntax errors.
const ANNOTATIONS = [
  // The two halves of `extern "C" { … }`, each in a condition of its own.
  /^#[ \t]*if(?:def | +defined ?\(?)__cplusplus\)?[ \t]*\n\s{0,9}(?:extern "C"\s{0,9}\{|\}.{0,80})\s{1,9}#[ \t]*endif/gm,
  // class API Name {
  /(?<=\b(?:class|struct) )[A-Z][A-Z\d]*_[A-Z\d_]+(?= \w+(?: final)?\s{0,9}(?:\{|:(?!:)))/g,
  // LIB_EXPORT int f();
  /\b(?<!#.{0,80})(?:[A-Z][A-Z\d_]{0,40})?(?:API|EXPORT|EXTERN|INLINE|CONSTEXPR\d{0,2}|NODISCARD|NORETURN|DEPRECATED|CALLBACK|CDECL)(?=[ \t]*\n?[ \t]*[A-Za-z_])\b/g,
  // int n GUARDED_BY(mutex);  void f() NOEXCEPT {
  /\b(?<!#.{0,80})(?:[A-Z_]{0,40}(?:GUARDED_BY|LOCKS_REQUIRED|LOCKS_EXCLUDED|LOCK_FUNCTION|ACQUIRED_AFTER))\([^()\n]{0,80}\)|(?<=\)(?: const)? )(?:[A-Z_]{0,40}(?:NOEXCEPT|NOTHROW|OVERRIDE))\b/g,
  // A line of its own: Q_OBJECT, LIB_BEGIN_NAMESPACE, __BEGIN_DECLS.
  /^[ \t]{0,16}(?:Q_OBJECT|[A-Z_]{0,40}(?:(?:BEGIN|END)_(?:NAMESPACE|DECLS)|NAMESPACE_(?:BEGIN|END)))$/gm,
];

/** Puts spaces in their place. */
export function withoutAnnotationMacros(text: string): string {
  return ANNOTATIONS.reduce((code, pattern) => code.replace(pattern, blank), text);
}
