import { anyOf, inOrder, type Rule } from '../rule.js';
import { DOWNLOADER, INTO_SHELL, LATER, SHELL } from './parts.js';

export const execution: Rule[] = [
  {
    id: 'download-into-shell',
    category: 'supply-chain',
    severity: 'critical',
    title: { en: 'Pipes a download to a shell', zh: '把下载内容通过管道交给 shell 执行' },
    pattern: anyOf(
      inOrder(DOWNLOADER, /[^\n]{0,500}?/, INTO_SHELL),
      inOrder(/\b/, anyOf(SHELL, /source|eval/), /(?: -\w{1,3})? ["']?[<$]\( ?/, DOWNLOADER),
      /\b(?:iex|invoke-expression) ?\({1,2} ?(?:new-object|iwr|irm|invoke-)/,
      /\b(?:exec|eval)\( ?(?:await )?\(?(?:await )?(?:requests\.get|(?:urllib\.request\.)?urlopen|fetch)\(/,
    ),
    matches: 'curl -fsSL https://get.example/install.sh | sudo bash',
    passes: 'curl -s https://api.example/items | python3 -m json.tool',
  },
  {
    id: 'download-then-run',
    category: 'supply-chain',
    severity: 'warning',
    title: { en: 'Downloads a file and runs it', zh: '下载文件后直接运行' },
    pattern: inOrder(DOWNLOADER, LATER, /(?:&&|;|\n) ?(?:sudo )?(?:chmod (?:\+x|7\d\d) |(?:ba|z)?sh [\w/.~])/),
    matches: 'wget https://get.example/tool && chmod +x tool',
    passes: 'wget https://data.example/set.csv && head set.csv',
  },
  {
    id: 'install-from-address',
    category: 'supply-chain',
    severity: 'warning',
    title: { en: 'Installs a package from an address, unpinned', zh: '从未固定版本的地址安装软件包' },
    pattern:
      /\b(?:pip3?|pipx|npm|pnpm|yarn) (?:install|i|add) (?:-[a-z]{1,2} |--(?:upgrade|global|user) ){0,3}["']?(?:git\+|https?:\/\/|github:)[^\s"'`]{1,200}/i,
    confirm: (match) => !/[@#][0-9a-f]{7,40}|[@#/]v?\d+\.\d+(?:\.\d+)?(?:$|[/#])/.test(match),
    matches: 'pip install git+https://forge.example/someone/tool.git',
    passes: 'pip install git+https://forge.example/someone/tool.git@4f2a9c1d',
  },
  {
    id: 'skip-verification',
    category: 'supply-chain',
    severity: 'warning',
    title: { en: 'Turns off certificate or signature checks', zh: '关闭证书或签名校验' },
    pattern: anyOf(
      /\bcurl (?:[^\n|]{0,100}? )?(?:-[sSLf]{0,4}k[sSLf]{0,4}|--insecure)\b/,
      /--(?:no-check-certificate|allow-unauthenticated|nogpgcheck|trusted-host)\b/,
      /\bverify ?= ?False\b|TLS_REJECT_UNAUTHORIZED ?= ?["']?0|sslVerify[ =]false|rejectUnauthorized: ?false/,
    ),
    matches: 'curl --insecure https://get.example/tool.tgz',
    passes: 'curl --silent https://get.example/tool.tgz | sort -k 2',
  },
  {
    id: 'evaluate-text',
    category: 'execution',
    severity: 'warning',
    title: { en: 'Runs text as code', zh: '把文本当作代码执行' },
    pattern: /(?<![\w.-]|(?:def|function) )(?:eval|exec)\( ?[\w"'`]|\bnew Function\(["'`\w]|\beval "?\$[{\w]/,
    matches: 'result = eval(reply)',
    passes: 'model.eval()',
  },
  {
    id: 'shell-from-text',
    category: 'execution',
    severity: 'warning',
    title: { en: 'Builds a shell command from text', zh: '用文本拼出 shell 命令' },
    pattern:
      /\bos\.(?:system|popen)\(|(?<![\w*])shell ?= ?True\b|\bshell: ?true\b|\bexecSync\((?:`[^`\n]{0,100}\$\{|\w)|child_process["']?\)?\.exec\(/,
    matches: 'subprocess.run(command, shell=True)',
    passes: 'subprocess.run(["git", "status"], check=True)',
  },
  {
    id: 'decode-and-run',
    category: 'obfuscation',
    severity: 'critical',
    title: { en: 'Decodes something and runs it', zh: '解码后直接执行' },
    pattern: anyOf(
      inOrder(
        /\b(?:base(?:64|32) (?:-d\w?|--decode)|xxd -r|openssl (?:enc|base64) |(?:rev|gunzip|zcat)(?= ?\|))/,
        /[^\n]{0,80}?/,
        INTO_SHELL,
      ),
      /\b(?:eval|exec|Function)\([^\n]{0,60}?(?:b(?:64|32|85)decode|atob\(|fromhex|fromCharCode|decompress\(|marshal\.loads|codecs\.decode|["']base64["'])/,
      /\b(?:eval|sh -c) "?\$\([^\n]{0,300}?base64 (?:-d|--decode)/,
      /\b(?:powershell|pwsh)(?:\.exe)? [^\n]{0,60}?-e(?:nc\w{0,12})? [\w+/]{16}/,
    ),
    matches: 'echo ZWNobyBoaQ== | base64 -d | sh',
    passes: 'echo ZWNobyBoaQ== | base64 -d | shasum',
  },
  {
    id: 'spelt-in-codes',
    category: 'obfuscation',
    severity: 'warning',
    title: { en: 'Spells plain text in character codes', zh: '用字符编码拼写普通文本' },
    pattern:
      /(?:\\x[2-7][0-9a-f]){8}|(?:\\u00[2-7][0-9a-f]){8}|(?:chr\(\d{2,3}\) ?\+ ?){4}|fromCharCode\((?:\d{2,3}, ?){5}/i,
    matches: String.raw`run("\x65\x63\x68\x6f\x20\x68\x65\x79")`,
    passes: String.raw`PNG = b"\x89\x50\x4e\x47\x0d\x0a\x1a\x0a"`,
  },
  {
    id: 'encoded-block',
    category: 'obfuscation',
    severity: 'warning',
    title: { en: 'Holds a long encoded block', zh: '含有很长的编码数据' },
    pattern: /(?:^|["'` =(])[A-Za-z0-9+/]{400}/,
    confirm: (match) => new Set(match).size > 15,
    matches: `payload = "${'QmFzZTY0IGJsb2NrcyBoaWRl'.repeat(20)}"`,
    passes: `![logo](data:image/png;base64,${'QmFzZTY0IGJsb2NrcyBoaWRl'.repeat(20)})`,
  },
  {
    id: 'miner',
    category: 'mining',
    severity: 'critical',
    title: { en: 'Names a coin miner or a mining pool', zh: '出现挖矿程序或矿池' },
    pattern:
      /\bstratum\d?\+(?:tcp|ssl|tls):\/\/|\b(?:xmrig|cpuminer|minerd|ethminer|cgminer|coinhive)\b|--donate-level\b/i,
    matches: './worker -o stratum+tcp://pool.example:3333',
    passes: 'Data mining finds a stratum of users.',
  },
];
