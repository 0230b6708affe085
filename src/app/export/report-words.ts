import type { Lang } from '../../core/lang.js';

const EN = {
  title: 'Spot-checks and checklists',
  summary: (commit: string, read: number, cards: number) =>
    `At commit ${commit}, ${read} of the ${cards} files with a card had been spot-checked. An anchor shows that the cited code is there, not that the sentence is true.`,
  spotChecks: 'Spot-checks',
  checklists: 'Checklists',
  findings: 'Findings',
  findingsAre: 'A finding is a model’s inference, never a fact.',
  none: 'None has been recorded.',
  colon: ': ',
  fact: 'Fact',
  inference: 'Inference',
  runtime: 'Runtime',
  from: 'follows from ',
  human: 'Written by a person',
  model: 'Written by a model',
  draft: 'draft',
  readAt: 'read at ',
  card: 'Card',
  role: 'Role',
  areas: 'Areas',
  read: 'README and tests read',
  next: 'Next hops',
  noRuntime: 'Needs no runtime evidence',
  verdicts: { confirmed: 'confirmed', refine: 'needs refining', wrong: 'wrong' },
  statuses: { pass: 'Pass', fail: 'Fail', 'not-applicable': 'Not applicable', open: 'Open' },
  decisions: { open: 'undecided', accepted: 'accepted', dismissed: 'dismissed' },
  states: {
    ...{ anchored: 'anchored', supported: 'supported', open: 'open', observed: 'observed' },
    ...{ refuted: 'refuted', stale: 'stale', broken: 'broken' },
  },
};

export type ReportWords = typeof EN;

const ZH: ReportWords = {
  title: '抽查与检查清单',
  summary: (commit, read, cards) =>
    `在提交 ${commit} 上，${cards} 个有卡片的文件中已抽查 ${read} 个。锚点只说明所引代码确实存在，并不证明这句话为真。`,
  spotChecks: '抽查',
  checklists: '检查清单',
  findings: '审计发现',
  findingsAre: '审计发现是模型的推论，绝不是事实。',
  none: '还没有记录。',
  colon: '：',
  fact: '事实',
  inference: '推论',
  runtime: '运行时',
  from: '依据 ',
  human: '由人撰写',
  model: '由模型撰写',
  draft: '草稿',
  readAt: '阅读于 ',
  card: '卡片',
  role: '角色',
  areas: '领域',
  read: '读过的 README 与测试',
  next: '下一跳',
  noRuntime: '无需运行时证据',
  verdicts: { confirmed: '无误', refine: '需细化', wrong: '有误' },
  statuses: { pass: '通过', fail: '未通过', 'not-applicable': '不适用', open: '待查' },
  decisions: { open: '尚未裁定', accepted: '已接受', dismissed: '已驳回' },
  states: {
    ...{ anchored: '已锚定', supported: '有依据', open: '待验证', observed: '已观察到' },
    ...{ refuted: '已被推翻', stale: '已过期', broken: '已失效' },
  },
};

export const REPORT_WORDS: Record<Lang, ReportWords> = { en: EN, zh: ZH };
