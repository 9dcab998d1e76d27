// Goes on with a link to the dashboard that has come this far.

const link = new URLSearchParams(location.hash.slice(1));
if (link.has("token")) {
  // It was kept after the `#`, where nothing that only previews a link would send it.
  location.replace(`enter?${link}`);
} else if (link.has("key") && !location.search) {
  // The link was on another site's page, so the cookie that it has just set was not sent.
  location.replace(`./?again#${link}`);
}
