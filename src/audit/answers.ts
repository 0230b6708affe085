import { z } from 'zod';
import { CONFIDENCES, SEVERITIES } from '../core/finding.js';
import { firstIssue } from '../disk/json.js';

export type TaskKind = 'review' | 'merge' | 'draft';

export const MAX_FINDINGS_PER_ANSWER = 200;
export const MAX_LOCATIONS = 50;

/** An agent ran, and gave nothing that can be used. The message goes into the prompt of its next attempt. */
export class AgentFailure extends Error {}

/** One of `values`, in any case or width, with punctuation around it, or cut short as in `info`. */
function choice<const Values extends readonly [string, ...string[]]>(values: Values): z.ZodType<Values[number]> {
  const spelt = (typed: string): string | undefined =>
    values.find((value) => typed.length >= 3 && value.toLowerCase().startsWith(typed));
  return z.preprocess(
    (value) =>
      (typeof value === 'string' &&
        spelt(
          value
            .normalize('NFKC')
            .toLowerCase()
            .replace(/[\s\p{P}]/gu, ''),
        )) ||
      value,
    z.enum(values),
  );
}

/** A list, or one item without the brackets. */
function listOf(items: z.ZodArray<z.ZodString>): z.ZodType<string[]> {
  return z.preprocess((value) => (typeof value === 'string' ? [value] : (value ?? [])), items);
}

export const severitySchema = choice(SEVERITIES);
export const confidenceSchema = choice(CONFIDENCES);
export const sentence = z.string().trim().min(1);
export const optionalText = z.preprocess((value) => value ?? '', z.string().trim());
export const textList = listOf(z.array(z.string()));
export const locationList = listOf(z.array(z.string()).min(1).max(MAX_LOCATIONS));

export const reportedSchema = z.object({
  title: sentence.describe('The fault and where it is, in one line'),
  severity: severitySchema,
  confidence: confidenceSchema,
  claim: sentence.describe('What the code does wrong'),
  impact: optionalText.describe('What follows from it'),
  locations: locationList.describe('file:line or file:from-to. The first is the root cause'),
  quote: optionalText.describe('Text copied exactly from the lines of the first location'),
  paths: textList.describe('Ways to reach the fault, in words'),
  runtime_evidence: optionalText.describe('The run that would confirm or refute it'),
});

export type Reported = z.output<typeof reportedSchema>;

export const reviewSchema = z.object({ findings: z.array(reportedSchema) });

/** An answer may leave these out. */
const OPTIONAL_KEYS = ['paths', 'runtime_evidence'];

/** `strict` is the form that a model's structured output demands: every key required, and fewer keywords. */
export function jsonSchemaOf(schema: z.ZodType, strict = false): unknown {
  const { $schema, ...json } = z.toJSONSchema(schema, {
    target: 'draft-07',
    override: ({ jsonSchema }) => {
      if (strict) delete jsonSchema.minLength;
      else jsonSchema.required &&= jsonSchema.required.filter((key) => !OPTIONAL_KEYS.includes(key));
    },
  });
  return strict ? json : { $schema, ...json };
}

/** The JSON that an answer is, ends with, or has in its last code fence. */
export function jsonOf(answer: string): unknown {
  const text = answer.trim();
  if (text === '') throw new AgentFailure('The answer was empty.');
  const fenced = text.split(/^```\w*[ \t]*\r?$/m).at(-2);
  for (const candidate of [text, text.slice(text.lastIndexOf('\n{') + 1), fenced ?? '']) {
    try {
      return JSON.parse(candidate);
    } catch {
      // The next reading may hold.
    }
  }
  throw new AgentFailure('The answer was not JSON.');
}

export function fitted<Value>(data: unknown, schema: z.ZodType<Value>): Value {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new AgentFailure(`The answer does not fit the schema. ${firstIssue(result.error)}.`);
}

const anyFindings = z.object({ findings: z.array(z.unknown()).max(MAX_FINDINGS_PER_ANSWER) });
const titled = z.object({ title: sentence });

/** The items of a review, unchecked, so that one bad item costs only itself. */
export function reviewItems(data: unknown): unknown[] {
  const { findings } = fitted(data, anyFindings);
  if (findings.length > 0 && !findings.some((item) => titled.safeParse(item).success)) fitted(data, reviewSchema);
  return findings;
}
