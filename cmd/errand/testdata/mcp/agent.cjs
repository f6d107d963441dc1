// The official TypeScript client, as an agent. Arguments: "http" URL KEY, or "stdio" PROGRAM.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

async function main(how, where, key) {
  const client = new Client({ name: "agent", version: "1" });
  client.onerror = (error) => error.name === "AbortError" || console.log("error:", error.message);
  await client.connect(
    how === "http"
      ? new StreamableHTTPClientTransport(new URL(where), { requestInit: { headers: { Authorization: `Bearer ${key}` } } })
      : new StdioClientTransport({ command: where, args: ["mcp"], env: { DATA_DIR: process.env.DATA_DIR } }),
  );
  const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
  console.log((await client.listTools()).tools.some((tool) => tool.name === "owner.ask"));
  console.log((await call("tasks.create", { title: "mow" })).status);
  console.log((await call("tasks.list", {})).data[0].title);
  const deleted = await call("tasks.delete", { task: "mow" });
  console.log((await call("calls.outcome", { id: deleted.id })).status);
  await client.close();
}

main(...process.argv.slice(2));
