// Requests from the judge's page. Every failure becomes one of three kinds of trouble.

export class Trouble extends Error {
  constructor(kind, reply = {}) {
    super(kind);
    this.reply = reply; // what the server said of a refusal
    this.kind = kind; // offline, login or refused
  }
}

export class Server {
  constructor({ csrf, judge }) {
    Object.assign(this, { csrf, judge });
  }

  get(url, fields) {
    return this.#request(`${url}?${new URLSearchParams(fields)}`, {});
  }

  post(url, fields) {
    // Read each time, because logging in again changes it.
    const cookie = document.cookie.split("; ").find((one) => one.startsWith(`${this.csrf}=`));
    const body = new URLSearchParams([...fields, ["judge", this.judge]]);
    return this.#request(url, { method: "POST", body }, { "X-CSRFToken": cookie?.split("=")[1] ?? "" });
  }

  async #request(url, options, headers = {}) {
    let response, reply;
    try {
      response = await fetch(url, {
        ...options,
        headers: { ...headers, Accept: "application/json" },
        signal: AbortSignal.timeout(30000),
      });
      if (response.headers.get("Content-Type") === "application/json") reply = await response.json();
    } catch {
      throw new Trouble("offline");
    }
    if (response.ok && reply) return reply;
    if ([401, 403].includes(response.status)) throw new Trouble("login");
    if ([400, 404, 409].includes(response.status)) throw new Trouble("refused", reply);
    throw new Trouble("offline");
  }
}
