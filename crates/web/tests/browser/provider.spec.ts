// Signing in through a real OpenID Connect provider, on loopback.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect } from "@playwright/test";
import Provider from "oidc-provider";
import { PASSWORD, test } from "./visitor";

/** Its page asks who the visitor is, and believes them. */
async function provide(site) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://localhost:${server.address().port}`;
  await site.serve("--oidc", `Town Hall,${issuer},clix,a secret`);
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: "clix",
        client_secret: "a secret",
        redirect_uris: [`${site.url}/api/providers/town-hall/callback`],
      },
    ],
    pkce: { required: () => true },
    claims: { profile: ["preferred_username"] },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false } },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, preferred_username: `${sub}@town.test` }),
    }),
  });
  const serve = provider.callback();
  server.on("request", async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith("/interaction/")) return serve(request, response);
    const accountId = searchParams.get("who");
    if (accountId === null)
      return response
        .setHeader("Content-Type", "text/html")
        .end('<form><input name="who" aria-label="Who"></form>');
    if (!accountId) return provider.interactionFinished(request, response, { error: "access_denied" });
    const grant = new provider.Grant({ accountId, clientId: "clix" });
    grant.addOIDCScope("openid profile");
    return provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  return { issuer, server };
}

async function say(visitor, who) {
  await visitor.field("Who").fill(who);
  await visitor.page.keyboard.press("Enter");
}

test("a provider signs people up and in, and is added to an account", async ({ own, visit }) => {
  const { issuer, server } = await provide(own);
  const come = async (who, path = "/signin") => {
    const visitor = await visit(own.url + path, {}, [issuer]);
    await visitor.button("Continue with Town Hall").click();
    await say(visitor, who);
    return visitor;
  };
  const first = await come("mayor", "/make");
  await expect(first.field("Name")).toHaveValue("mayor");
  await first.field("Name").fill("Her-Honour");
  await first.button("Make my account").click();
  await expect(first.button("New game")).toBeVisible();
  await first.go("/me/account");
  await first.button("Disconnect").click();
  await expect(first.alert).toContainText("only way to sign in");
  await expect((await come("mayor")).link("Your account, Her-Honour")).toBeVisible();
  await expect((await come("")).alert).toContainText("did not go through");

  const connect = async (name, who) => {
    const visitor = await (await visit(own.url, {}, [issuer])).become(name);
    await visitor.go("/me/account");
    await visitor.button("Connect").click();
    await visitor.page.getByRole("dialog").getByLabel("Your password").fill(PASSWORD);
    await visitor.button("Go to Town Hall").click();
    await say(visitor, who);
    return visitor;
  };
  await expect((await connect("thief", "mayor")).alert).toContainText("belongs to another account");
  await expect((await connect("clerk", "c17")).button("Disconnect")).toBeVisible();
  await expect((await come("c17")).link("Your account, clerk")).toBeVisible();
  own.admin("ban", "clerk", "Forgery");
  await expect((await come("c17")).alert).toContainText("banned");

  // The way back from a provider works only in the browser that set out, and only once.
  const trickster = await visit(`${own.url}/signin`, {}, [issuer]);
  const back = trickster.page.waitForRequest(/callback\?/);
  await trickster.button("Continue with Town Hall").click();
  await say(trickster, "mayor");
  const victim = await visit(`${own.url}/signin`, {}, [issuer]);
  await victim.button("Continue with Town Hall").click();
  await expect(victim.field("Who")).toBeVisible();
  await victim.page.goto((await back).url());
  await expect(victim.alert).toContainText("did not go through");
  server.closeAllConnections();
  server.close();
});
