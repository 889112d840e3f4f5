package setup

// findings are all that the checks can find. A new one also needs its name in api/openapi.yaml, and its words in each
// language's console-setup.js. A parameter named "at" is a time.
var findings = map[string]struct {
	check   string
	state   State
	message string
}{
	"address_reached": {"public_address", OK, "{url} leads to this shop."},
	"address_local": {"public_address", Warning, "The shop's address is {url}, which only this machine can open. " +
		"Set SECKILL_DOMAIN, or SECKILL_PUBLIC_URL behind a proxy."},
	"address_plain": {"public_address", Wrong, "{url} sends passwords and addresses unencrypted. " +
		"Set SECKILL_DOMAIN, or end TLS at your proxy and put https in SECKILL_PUBLIC_URL."},
	"address_unreachable": {"public_address", Wrong, "The server cannot reach {url} ({error}). " +
		"Check that the shop runs, that its name leads to it in DNS, and that the firewall and the proxy let requests in."},
	"address_foreign": {"public_address", Wrong, "{url} answers with status {status}, but not from this shop. " +
		"Correct SECKILL_PUBLIC_URL, or have the proxy pass every path under /api to the shop."},

	"certificate_valid": {"certificate", OK, "The certificate is valid until {at}."},
	"certificate_ending": {"certificate", Warning, "The certificate ends on {at}, and has not been renewed. " +
		"With SECKILL_DOMAIN the log says why. Otherwise renew it at your proxy."},
	"certificate_refused": {"certificate", Wrong, "The certificate is not trusted ({error}). " +
		"With SECKILL_DOMAIN the log says why. Otherwise replace it at your proxy."},

	"client_seen":    {"client_addresses", OK, "The shop sees this request come from {address}."},
	"client_unknown": {"client_addresses", Warning, "This cannot be checked until the public address leads to the shop."},
	"client_private": {"client_addresses", Warning, "The shop sees you at the private address {address}. " +
		"Unless you are inside its network, that is a proxy: have it send X-Forwarded-For, and name it in SECKILL_TRUSTED_PROXIES."},
	"proxy_untrusted": {"client_addresses", Wrong, "{address} forwards requests but is not trusted, so all guests behind it share one rate limit. " +
		"If it is your proxy, add it to SECKILL_TRUSTED_PROXIES."},
	"proxy_silent": {"client_addresses", Wrong, "The proxy at {address} does not say whom it forwards, so all guests share one rate limit. " +
		"Have it send X-Forwarded-For."},

	"mail_taken": {"mail", OK, "The mail server answers, and took a test mail on {at}. " +
		"See that it reached the inbox, and not the spam folder."},
	"mail_untested": {"mail", Warning, "The mail server answers, but has had no test mail. " +
		"Send one from the console's set-up page, or with seckill doctor --mail-to ADDRESS."},
	"mail_to_files": {"mail", Warning, "Mail is written to files, and reaches nobody. Put a mail server in SECKILL_SMTP_URL."},
	"mail_unset": {"mail", Wrong, "No mail server is set, so nobody gets a receipt or a reset link. " +
		"Set SECKILL_SMTP_URL and SECKILL_MAIL_FROM."},
	"mail_unreachable": {"mail", Wrong, "The mail server does not let the shop in ({error}). " +
		"Check the host, the port and the password in SECKILL_SMTP_URL, and that your host does not block that port."},
	"mail_refused": {"mail", Wrong, "The test mail of {at} was not taken ({error}). " +
		"Check its recipient, and that the server may send as SECKILL_MAIL_FROM. Then send another."},

	"payment_ready": {"payments", OK, "Shoppers have a way to pay, and no key is refused."},
	"payment_pretend": {"payments", Warning, "Payments are in test mode, and move no money. " +
		"Set a live key and its webhook secret before the sale."},
	"payment_unset":       {"payments", Wrong, "Shoppers have no way to pay. Set Stripe's keys, SECKILL_BANK_INSTRUCTIONS or SECKILL_CHECKOUT_URL."},
	"payment_key_refused": {"payments", Wrong, "{provider} does not accept the shop's key. Set a new one, and restart the shop."},
	"payment_key_lacks":   {"payments", Wrong, "Give the key these permissions at {provider}: {permissions}."},
	"payment_unreachable": {"payments", Wrong, "{provider} does not answer ({error}). Check that the server may reach it, and its status page."},

	"webhook_arrived":  {"payment_webhook", OK, "A webhook from {provider} arrived on {at}."},
	"webhook_untested": {"payment_webhook", Warning, "No webhook from {provider} has arrived yet. Add the endpoint {url} there, and pay once."},
	"webhook_missing": {"payment_webhook", Wrong, "{provider} took a payment on {at}, and no webhook came, so payments are confirmed late. " +
		"Add the endpoint {url} there, or turn it on again."},
	"webhook_refused": {"payment_webhook", Wrong, "A webhook for {provider} was refused on {at}. " +
		"Set the signing secret that its endpoint shows, restart the shop, and send the event again."},

	"keys_read": {"identity_keys", OK, "Your site's public keys can be read."},
	"keys_unreadable": {"identity_keys", Wrong, "SECKILL_IDENTITY_JWKS_URL cannot be read ({error}), so shoppers cannot sign in with its keys. " +
		"Correct it, or mend your site."},
	"keys_unfit": {"identity_keys", Wrong, "SECKILL_IDENTITY_JWKS_URL has no key that can verify a token. " +
		"Publish a public signing key there, with 2,048 bits or more if it is RSA."},

	"jobs_running": {"jobs", OK, "The background jobs are running."},
	"jobs_failing": {"jobs", Warning, "These jobs failed at their last run: {jobs}. The log says why."},
	"jobs_stopped": {"jobs", Wrong, "No process runs the background jobs, so no hold expires and no mail goes out. " +
		"Start seckill worker, or seckill serve without --no-jobs."},
	"jobs_on_hold": {"jobs", Wrong, "The shop is on hold, since its database has gone back in time. Run seckill reopen."},

	"clocks_agree": {"clocks", OK, "The clocks agree."},
	"clock_browser": {"clocks", Warning, "This device and the server are {seconds} seconds apart. " +
		"If the device is right, sales open at the wrong time: turn on NTP on the server."},
	"clock_apart": {"clocks", Wrong, "The clocks of {host} and of the database are {seconds} seconds apart. Turn on NTP on both machines."},
}
