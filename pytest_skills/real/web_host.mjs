// Serves a folder on loopback while one command runs, and exits with that command's status.
// Arguments: PORT REPOSITORY SITE HOSTS COMMAND...; HOSTS are the site's own, joined by commas.
import { spawn } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";

const DID_NOT_RUN = 126;
const [port, repository, site, hosts, command, ...words] = process.argv.slice(2);

// An address on the site's own host must lead back here, since there is no network.
function withLocalAddresses(content) {
  const local = (key, value) => {
    const host = key === "url" && /^(?:https?:)?\/\/([^/]+)/i.exec(value);
    const isOwn = host && hosts.split(",").includes(host[1].toLowerCase());
    return isOwn ? `http://127.0.0.1:${port}${value.slice(host[0].length)}` : value;
  };
  return JSON.stringify(JSON.parse(new TextDecoder().decode(content), local));
}

const server = createServer((request, response) => {
  try {
    const path = join("/", decodeURIComponent(request.url.split("?")[0]));
    const file = realpathSync(join(repository, site, path));
    if (!file.startsWith(`${repository}/`)) throw new Error("outside the repository");
    const isIndex = /^\/\.well-known\/[^/]+\/index\.json$/.test(path);
    const content = readFileSync(file);
    response.end(hosts && isIndex ? withLocalAddresses(content) : content);
  } catch {
    response.writeHead(404).end();
  }
});
server.on("error", () => process.exit(DID_NOT_RUN));
server.listen(Number(port), "127.0.0.1", () => {
  spawn(command, words, { stdio: "inherit" })
    .on("error", () => process.exit(DID_NOT_RUN))
    .on("exit", (status) => process.exit(status ?? DID_NOT_RUN));
});
