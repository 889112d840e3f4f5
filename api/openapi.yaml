openapi: 3.0.3
info:
  title: Seckill
  version: "1"
  license: {name: MIT, url: "https://opensource.org/license/mit"}
  description: |
    A flash-sale shop.

    - Ids are opaque strings. Times are RFC 3339 with an offset. Prices are whole minor units, tax included.
    - Tolerate unknown fields, states and codes in answers. An unknown field in a request is refused.
    - A query name that a route does not list is refused, and so is one with two values. A boolean is `true` or `false`.
    - An empty body counts as `{}`. A JSON body is UTF-8, with or without a byte order mark. It may hold 4 KiB on a shopper's routes and 1 MiB on the others.
    - An edit (`PATCH`) changes only the fields that it names.
    - Lists are newest first. Pass an answer's `next` as `after` until it is null.
    - `x-access` is the least that a caller must be: `anyone`, `shopper`, `read_only`, `manager` or `owner`.
      A token of the role `checkout` reaches only the five operations that say so.
    - A signed-in caller's wrong `password` or `code` is `forbidden`, and a missing code is `code_required`.
    - Every refusal is a `Problem` with a stable `code`, and a stable `reason` that says more.
    - Every answer has an `X-Request-Id`.
servers: [{url: /}]
security: [{bearer: []}, {cookie: []}]
tags:
  - {name: Shop, description: Facts about the shop.}
  - {name: Accounts, description: "An account, from sign-up to deletion."}
  - {name: Two-step sign-in, description: TOTP and recovery codes.}
  - {name: Sales, description: Sales on show and their gates.}
  - {name: Fair drops, description: "Waiting rooms, draws and waitlists."}
  - {name: Orders, description: A shopper's own orders.}
  - {name: Payments, description: Paying for an order.}
  - {name: Admin products, description: "Products, variants and pictures."}
  - {name: Admin sales, description: Running a sale.}
  - {name: Admin orders, description: Every shopper's orders.}
  - {name: Admin money, description: Bank transfers and refunds.}
  - {name: Admin attention, description: What the shop cannot settle without a person.}
  - {name: Admin webhooks, description: Events sent to the merchant's systems.}
  - {name: Admin users, description: "Shoppers, staff, API tokens and the log of changes."}

paths:
  # Shop

  /api/v1/shop:
    get:
      tags: [Shop]
      operationId: getShop
      summary: Read the shop's brand and currency
      x-access: anyone
      security: []
      responses:
        "200": {description: The shop., content: {application/json: {schema: {$ref: "#/components/schemas/Shop"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shop:
    patch:
      tags: [Shop]
      operationId: editShop
      summary: Change the shop's name, colour, time zone, heading, seller, contact or footer
      x-access: owner
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ShopEdit"}}}}
      responses:
        "200": {description: The shop., content: {application/json: {schema: {$ref: "#/components/schemas/Shop"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/pages/{slug}:
    parameters: [{name: slug, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Shop]
      operationId: getPage
      summary: Read one of the merchant's own pages
      description: The shop's `pages` lists them.
      x-access: anyone
      security: []
      responses:
        "200": {description: The page., content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shop/pages:
    post:
      tags: [Shop]
      operationId: addPage
      summary: Publish a page
      description: A shop has at most 50.
      x-access: owner
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPage"}}}}
      responses:
        "201": {description: The page., content: {application/json: {schema: {$ref: "#/components/schemas/PageSource"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shop/pages/{slug}:
    parameters: [{name: slug, in: path, required: true, schema: {type: string}}]
    get:
      tags: [Shop]
      operationId: getPageSource
      summary: Read a page's Markdown
      x-access: owner
      responses:
        "200": {description: The page., content: {application/json: {schema: {$ref: "#/components/schemas/PageSource"}}}}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Shop]
      operationId: editPage
      summary: Edit a page
      x-access: owner
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PageEdit"}}}}
      responses:
        "200": {description: The page., content: {application/json: {schema: {$ref: "#/components/schemas/PageSource"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Shop]
      operationId: deletePage
      summary: Delete a page
      x-access: owner
      responses:
        "204": {description: Removed.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shop/page-previews:
    post:
      tags: [Shop]
      operationId: previewPage
      summary: See what some Markdown would show
      description: This stores nothing.
      x-access: owner
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PageDraft"}}}}
      responses:
        "200": {description: The page., content: {application/json: {schema: {$ref: "#/components/schemas/PagePreview"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shop/logo:
    put:
      tags: [Shop]
      operationId: setLogo
      summary: Replace the logo
      x-access: owner
      requestBody:
        description: A JPEG, PNG, WebP or GIF file of up to 10 MiB, 16,384 pixels a side and 51 million in all.
        required: true
        content: {image/*: {schema: {type: string, format: binary}}}
      responses:
        "200": {description: The shop., content: {application/json: {schema: {$ref: "#/components/schemas/Shop"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Shop]
      operationId: removeLogo
      summary: Remove the logo
      x-access: owner
      responses:
        "204": {description: Removed.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shop/picture:
    put:
      tags: [Shop]
      operationId: setFrontPicture
      summary: Replace the front page's picture
      x-access: owner
      requestBody:
        description: A JPEG, PNG, WebP or GIF file of up to 10 MiB, 16,384 pixels a side and 51 million in all.
        required: true
        content: {image/*: {schema: {type: string, format: binary}}}
      responses:
        "200": {description: The shop., content: {application/json: {schema: {$ref: "#/components/schemas/Shop"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Shop]
      operationId: removeFrontPicture
      summary: Remove the front page's picture
      x-access: owner
      responses:
        "204": {description: Removed.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/probe:
    get:
      tags: [Shop]
      operationId: answerProbe
      summary: Answer the shop's own check of its public address
      description: Only the shop knows the key that this needs, and anybody else gets `not_found`.
      x-access: anyone
      security: []
      responses:
        "200": {description: Where the request seems to come from., content: {application/json: {schema: {type: object}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/time:
    get:
      tags: [Shop]
      operationId: getTime
      summary: Read the server's clock, for a countdown
      x-access: anyone
      security: []
      responses:
        "200":
          description: The time, to the millisecond.
          headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Clock"}}}
        default: {$ref: "#/components/responses/Problem"}

  # Accounts

  /api/v1/accounts:
    post:
      tags: [Accounts]
      operationId: signUp
      summary: Make an account and sign in
      description: >-
        In a shop with a mail server, a request without `code` gets 202, and the same request with the mailed `code` gets 201.
        An email gets 5 mails and 10 wrong codes, until an hour after its last mail. Past the mails, the `rate_limited` has the `field` `email`, and the code still works.
        In any other shop, the first request gets 201 or `email_taken`, and a link that confirms the email is queued.
        A shop whose `sign_up` is false answers `forbidden`. Limited to 60 a minute for each address.
      x-access: anyone
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewAccount"}}}}
      responses:
        "201": {$ref: "#/components/responses/Session"}
        "202":
          description: The mailbox gets a code, or a note that it has an account. The answer is the same for both.
          content: {application/json: {schema: {type: object, required: [code_required], properties: {code_required: {type: boolean, enum: [true]}}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account:
    get:
      tags: [Accounts]
      operationId: getAccount
      summary: Read the caller's account
      x-access: shopper
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Accounts]
      operationId: editAccount
      summary: Choose the language of the caller's mail
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/AccountEdit"}}}}
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/address:
    get:
      tags: [Accounts]
      operationId: getAddress
      summary: Read the address with which the caller's checkout begins
      description: It is that of a paid, unshipped order in the sale, or else the saved one, or else that of the caller's newest order.
      x-access: shopper
      parameters: [{name: sale_id, in: query, description: The sale of the order that needs an address., schema: {type: string}}]
      responses:
        "200":
          description: The address, if there is one.
          headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/KnownAddress"}}}
        default: {$ref: "#/components/responses/Problem"}
    put:
      tags: [Accounts]
      operationId: saveAddress
      summary: Save an address for later checkouts
      description: It replaces the saved one, and changes no order.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Address"}}}}
      responses:
        "200": {description: The address as it is saved., content: {application/json: {schema: {$ref: "#/components/schemas/KnownAddress"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Accounts]
      operationId: forgetAddress
      summary: Remove the saved address
      x-access: shopper
      responses:
        "204": {description: Removed.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sessions:
    post:
      tags: [Accounts]
      operationId: signIn
      summary: Sign in
      description: >-
        An unknown email and a wrong password both get `unauthenticated`; a missing, wrong or used code gets
        `code_required`; a blocked account gets `forbidden`. An address has 120 tries a minute, and 20 wrong ones for
        each email in 15 minutes. A browser with the `seckill_device` cookie of an earlier sign-in is counted by itself.
      x-access: anyone
      security: []
      requestBody: {$ref: "#/components/requestBodies/Credentials"}
      responses:
        "201": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sessions/exchange:
    post:
      tags: [Accounts]
      operationId: exchangeToken
      summary: Sign in with a token from the merchant's own site
      description: >-
        The account is known by the token's `iss` and `sub`, and is made on first sight. A token that is refused gets
        `unauthenticated`, with a `reason` for each cause. A blocked account gets `forbidden`, and a shop without an issuer
        answers `not_found`. An account has 120 exchanges a minute on each instance. After 300 refused tokens in a minute, an
        address gets `rate_limited` in place of the cause, and its good tokens still work.
      x-access: anyone
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/IdentityToken"}}}}
      responses:
        "201": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sessions/current:
    delete:
      tags: [Accounts]
      operationId: signOut
      summary: Sign out
      description: Takes effect on every instance within 5 seconds.
      x-access: shopper
      responses:
        "204": {description: Signed out.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/entries:
    get:
      tags: [Accounts]
      operationId: listOwnEntries
      summary: List the caller's entries in draws, and places in waiting rooms and on waitlists
      description: One for each sale, newest first. A place on the waitlist stands in for that in the sale's waiting room.
      x-access: shopper
      parameters:
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {description: A page of them., content: {application/json: {schema: {$ref: "#/components/schemas/OwnEntryList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/sessions:
    get:
      tags: [Accounts]
      operationId: listSessions
      summary: List where the caller is signed in
      x-access: shopper
      responses:
        "200": {description: The sessions., content: {application/json: {schema: {$ref: "#/components/schemas/SessionList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/sessions/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    delete:
      tags: [Accounts]
      operationId: revokeSession
      summary: End one of the caller's sessions
      x-access: shopper
      responses:
        "204": {description: Ended.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/link-previews:
    post:
      tags: [Accounts]
      operationId: previewLink
      summary: Read what a mailed link would do
      description: The link is not spent.
      x-access: anyone
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Confirmation"}}}}
      responses:
        "200": {description: The link., content: {application/json: {schema: {$ref: "#/components/schemas/LinkPreview"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/email:
    get:
      tags: [Accounts]
      operationId: getEmailChange
      summary: Read the change of email that waits
      x-access: shopper
      responses:
        "200": {description: The change., content: {application/json: {schema: {$ref: "#/components/schemas/EmailChange"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Accounts]
      operationId: cancelEmailChange
      summary: Cancel the change of email that waits
      x-access: shopper
      responses:
        "204": {description: No confirmation link works any longer.}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Accounts]
      operationId: changeEmail
      summary: Ask to change the email
      description: The email changes once the link is followed, and the old address is told. The request voids any earlier link. An address that has another account gets a note, and no link.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Credentials"}}}}
      responses:
        "204": {description: A mail to the new address is queued.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/email-confirmations:
    post:
      tags: [Accounts]
      operationId: sendConfirmation
      summary: Mail the link that confirms the email again
      x-access: shopper
      responses:
        "204": {description: Queued.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/email-confirmations:
    post:
      tags: [Accounts]
      operationId: confirmEmail
      summary: Confirm an email
      description: The link lasts 24 hours. Refused with `email_taken` if another account has the address.
      x-access: anyone
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Confirmation"}}}}
      responses:
        "204": {description: Confirmed.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/password:
    post:
      tags: [Accounts]
      operationId: changePassword
      summary: Change the password
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PasswordChange"}}}}
      responses:
        "204": {description: Changed. The other sessions are ended.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/password-resets:
    post:
      tags: [Accounts]
      operationId: requestReset
      summary: Ask for a link that resets the password
      x-access: anyone
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ResetRequest"}}}}
      responses:
        "204": {description: The answer is the same whether or not the email has an account.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/password-resets/confirm:
    post:
      tags: [Accounts]
      operationId: resetPassword
      summary: Set a new password by a link
      description: The link lasts an hour. Two-step sign-in stays on, unless the email was never confirmed.
      x-access: anyone
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Reset"}}}}
      responses:
        "204": {description: Set. Every session is ended.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/invitations/accept:
    post:
      tags: [Accounts]
      operationId: acceptInvitation
      summary: Join the staff and sign in
      description: Makes an account with the password. If the address has one, it takes that account's password and code.
      x-access: anyone
      security: []
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Acceptance"}}}}
      responses:
        "201": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/export:
    get:
      tags: [Accounts]
      operationId: exportAccount
      summary: Export the caller's data
      x-access: shopper
      responses:
        "200": {description: The data., content: {application/json: {schema: {$ref: "#/components/schemas/AccountExport"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/deletion:
    post:
      tags: [Accounts]
      operationId: deleteAccount
      summary: Delete the caller's account
      description: Refused with `invalid_state` while an order is `held`, `paid` or `refund_due`, has a pending or failed refund or an open dispute, and for the last owner. An `external` account sends an unused `token` in place of a password.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/DeletionProof"}}}}
      responses:
        "204": {description: "Deleted. Its orders stay, without personal details."}
        default: {$ref: "#/components/responses/Problem"}

  # Two-step sign-in

  /api/v1/account/totp:
    post:
      tags: [Two-step sign-in]
      operationId: enrol
      summary: Get a TOTP secret
      description: Refused with `invalid_state` while two-step sign-in is on.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Proof"}}}}
      responses:
        "201": {description: "The secret, which counts once it is confirmed.", content: {application/json: {schema: {$ref: "#/components/schemas/Enrolment"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/totp/confirm:
    post:
      tags: [Two-step sign-in]
      operationId: confirmEnrolment
      summary: Turn two-step sign-in on
      description: Ends the other sessions. A wrong code is `invalid_request`.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/EnrolmentCode"}}}}
      responses:
        "200": {$ref: "#/components/responses/RecoveryCodes"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/totp/disable:
    post:
      tags: [Two-step sign-in]
      operationId: disableTwoStep
      summary: Turn two-step sign-in off
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Proof"}}}}
      responses:
        "204": {description: Off.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/account/recovery-codes:
    post:
      tags: [Two-step sign-in]
      operationId: renewRecoveryCodes
      summary: Replace all the recovery codes
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Proof"}}}}
      responses:
        "201": {$ref: "#/components/responses/RecoveryCodes"}
        default: {$ref: "#/components/responses/Problem"}

  # Sales

  /api/v1/front-page:
    get:
      tags: [Sales]
      operationId: getFrontPage
      summary: Read the sales on show by time, with a row for each product
      description: >-
        A page of a tab has up to 20 products. With no `tab`, or one that is gone, the sections are the first page of
        what is open and of the next slot. Cached, and about two seconds stale at most.
      x-access: anyone
      security: []
      parameters:
        - {name: tab, in: query, description: The `id` of one of the tabs., schema: {type: string}}
        - {name: page, in: query, description: "Which page of that tab, from 1. Past its end, the last.", schema: {type: integer, minimum: 1}}
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: "Every tab, and the sections asked for."
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/FrontPage"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales:
    get:
      tags: [Sales]
      operationId: listSales
      summary: List the sales on show
      description: Cached, and about a second stale at most.
      x-access: anyone
      security: []
      parameters:
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: A page of sales.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/SaleList"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Sales]
      operationId: getSale
      summary: Read a sale
      description: Cached, and about a second stale at most.
      x-access: anyone
      security: []
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The sale.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Sale"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/products/{product}:
    parameters:
      - $ref: "#/components/parameters/Id"
      - {name: product, in: path, required: true, schema: {type: string}}
    get:
      tags: [Sales]
      operationId: getSaleProduct
      summary: Read one of a sale's products, with its description
      x-access: anyone
      security: []
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The product.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/SaleProduct"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/calendar.ics:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Sales]
      operationId: getSaleCalendar
      summary: Get a sale's start as a calendar event
      x-access: anyone
      security: []
      responses:
        "200": {description: "An iCalendar file, with a reminder 5 minutes before.", content: {text/calendar: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/stock:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Sales]
      operationId: getStock
      summary: Read a sale's state and stock, without its product
      description: At most a second old, and safe to cache.
      x-access: anyone
      security: []
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200":
          description: The stock.
          headers: {ETag: {$ref: "#/components/headers/ETag"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Stock"}}}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/events:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Sales]
      operationId: watchSale
      summary: Watch a sale, as Server-Sent Events or over a WebSocket
      description: |
        `stock` messages carry a `Stock`, and have no id. A signed-in shopper also gets each `Event` of their own
        orders, with its number as the id. `reload` says that events after the cursor are not kept. `heartbeat` ends
        15 seconds of silence. Over a WebSocket, each message is a text frame of `{"id", "event", "data"}`.
      x-access: anyone
      security: [{}, {bearer: []}, {cookie: []}]
      parameters:
        - {name: after, in: query, description: The last id that you have., schema: {type: integer, minimum: 0, default: 0}}
        - {name: Last-Event-ID, in: header, description: Outranks `after`., schema: {type: integer, minimum: 0}}
      responses:
        "101": {description: The WebSocket is open.}
        "200": {description: The stream., content: {text/event-stream: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/captchas:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Sales]
      operationId: issueCaptcha
      summary: Get a captcha
      description: >-
        It is for this shopper and this sale, and has one try. Refused with `not_started`, `paused` or `ended`
        unless the sale is open, with `sold_out` if it has no unit left and no waitlist, and with `invalid_state` if it has no captcha gate. Limited to 20 a minute.
      x-access: shopper
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewCaptcha"}}}}
      responses:
        "201":
          description: The captcha.
          headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Captcha"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/passes:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Sales]
      operationId: issuePass
      summary: Answer a captcha or give an access code to get a pass
      description: >-
        The pass also meets `queue` if the caller has been let in. A wrong answer and a used, expired or unknown captcha
        all get `captcha_failed`. A wrong or taken code gets `not_eligible`, and an account may try 10 codes for a sale
        in 10 minutes. Limited to 30 a minute.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPass"}}}}
      responses:
        "201":
          description: The pass, which can be used again for 10 minutes.
          headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Pass"}}}
        default: {$ref: "#/components/responses/Problem"}

  # Fair drops

  /api/v1/sales/{id}/queue:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Fair drops]
      operationId: joinQueue
      summary: Join the waiting room
      description: >-
        Safe to repeat. Those who join before the start are shuffled, and later ones follow in order. When the caller's
        turn comes, the shop holds one unit of the first of their `wishes` that is left. Send it again to change them until then.
      x-access: shopper
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewPlace"}}}}
      responses:
        "201": {description: The caller's one place., content: {application/json: {schema: {$ref: "#/components/schemas/Standing"}}}}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [Fair drops]
      operationId: getPlace
      summary: Read the caller's place in the waiting room
      description: It is `not_found` until they join. Limited to 600 a minute.
      x-access: shopper
      parameters:
        - {name: wishes, in: query, description: "Adds their `wishes` before their turn, which costs a read of the database.", schema: {type: boolean}}
      responses:
        "200": {description: The place., content: {application/json: {schema: {$ref: "#/components/schemas/Standing"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/entries:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Fair drops]
      operationId: enterDraw
      summary: Enter the draw
      description: Safe to repeat. Entering for another variant is `invalid_state`, until the caller withdraws.
      x-access: shopper
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewClaim"}}}}
      responses:
        "201": {description: The caller's one entry., content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/entries/current:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Fair drops]
      operationId: getEntry
      summary: Read the caller's entry in the draw
      x-access: shopper
      responses:
        "200": {description: The entry., content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Fair drops]
      operationId: withdrawEntry
      summary: Withdraw from the draw
      description: The caller may enter again. It is `ended` once the entries have closed. Limited to 20 an hour.
      x-access: shopper
      responses:
        "204": {description: The entry is withdrawn.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/draw:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Fair drops]
      operationId: getDraw
      summary: Read what the shop has published of the draw
      description: Cached for a second or two.
      x-access: anyone
      security: []
      parameters: [{$ref: "#/components/parameters/IfNoneMatch"}]
      responses:
        "200": {description: The draw., content: {application/json: {schema: {$ref: "#/components/schemas/Draw"}}}}
        "304": {$ref: "#/components/responses/NotModified"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/draw/proof:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Fair drops]
      operationId: getDrawProof
      summary: Download the file that `seckill draw verify` checks
      description: It is `invalid_state` until the draw is made. Limited to 6 a minute.
      x-access: anyone
      security: []
      responses:
        "200": {description: The proof., content: {application/json: {schema: {$ref: "#/components/schemas/DrawProof"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/sales/{id}/waitlist:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Fair drops]
      operationId: joinWaitlist
      summary: Wait for a variant that has sold out
      description: Safe to repeat. Units that come back are offered in order, as held orders of one unit. Refused with `invalid_state` if the sale has no waitlist or the variant can be bought.
      x-access: shopper
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewClaim"}}}}
      responses:
        "201": {description: The place., content: {application/json: {schema: {$ref: "#/components/schemas/WaitlistPlace"}}}}
        default: {$ref: "#/components/responses/Problem"}
    get:
      tags: [Fair drops]
      operationId: getWaitlistPlace
      summary: Read the caller's place on the waitlist
      description: It is `not_found` once they have had their offer.
      x-access: shopper
      responses:
        "200": {description: The place., content: {application/json: {schema: {$ref: "#/components/schemas/WaitlistPlace"}}}}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Fair drops]
      operationId: leaveWaitlist
      summary: Leave the waitlist
      x-access: shopper
      responses:
        "204": {description: Left.}
        default: {$ref: "#/components/responses/Problem"}

  # Orders

  /api/v1/sales/{id}/orders:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Orders]
      operationId: placeOrder
      summary: Buy
      description: |
        201 means that the order is committed. A shopper has one live order in a sale, and may order again
        until three of theirs have been cancelled or have lapsed. Limited to 30 a minute for each shopper.

        A retry with the same `Idempotency-Key` gets 201 and the same order in its current status, even after
        the sale has sold out or ended. Retry that way after a lost answer or `outcome_unknown`.

        Refusals: `pass_required`, `not_started`, `paused`, `ended`, `sold_out`, `insufficient_stock`,
        `already_ordered`, `attempts_exhausted`, `idempotency_key_reused`, `not_eligible`, and in a draw `invalid_state`.
      x-access: shopper
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewOrder"}}}}
      responses:
        "201": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/orders:
    get:
      tags: [Orders]
      operationId: listOrders
      summary: List the caller's orders
      x-access: shopper
      parameters:
        - $ref: "#/components/parameters/SaleId"
        - {name: status, in: query, schema: {$ref: "#/components/schemas/OrderStatus"}}
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {$ref: "#/components/responses/OrderList"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/orders/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Orders]
      operationId: getOrder
      summary: Read one of the caller's orders
      description: Another shopper's order is `not_found`.
      x-access: shopper
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/orders/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Orders]
      operationId: cancelOrder
      summary: Cancel a held order
      description: Safe to repeat. The units go back once.
      x-access: shopper
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/orders/{id}/checkout:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Orders]
      operationId: checkOut
      summary: Say whom to contact and where the order goes
      description: >-
        Allowed while the order is held, and once for a paid order that has no address. A country that the sale
        does not ship to is `invalid_request`. An order whose total is 0 becomes paid here.
        Until a payment starts, the shipping fee is waived if the shopper has a paid, unshipped order in the sale to this address.
        With `one_per_address`, another shopper's household is `address_limit`.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Address"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}

  # Payments

  /api/v1/address-formats/{country}:
    get:
      tags: [Orders]
      operationId: getAddressFormat
      summary: Read how a country writes an address
      description: The same table checks addresses. It is adapted from Google's address metadata, under CC BY 4.0.
      x-access: anyone
      security: []
      parameters:
        - {name: country, in: path, required: true, description: An ISO 3166-1 code., schema: {type: string}, example: CN}
      responses:
        "200": {description: The format., content: {application/json: {schema: {$ref: "#/components/schemas/AddressFormat"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/payment-methods:
    get:
      tags: [Payments]
      operationId: listPaymentMethods
      summary: List the ways to pay
      x-access: anyone
      security: []
      responses:
        "200": {description: The ways that the shop offers., content: {application/json: {schema: {$ref: "#/components/schemas/PaymentMethodList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/orders/{id}/payments:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Payments]
      operationId: startPayment
      summary: Start to pay
      description: >-
        Needs a held order, with an address if the method has `needs_address`, or it is `invalid_state`.
        Asking again returns the open attempt of that
        method. While the provider is busy or silent the answer is 503: retry, as the hold's clock stands still.
        Stripe sends the shopper back to the page `/orders/{id}?returned=1`. For `external`, the `url` is the merchant's
        checkout with `hold=` and a JWT, whose key is at `/.well-known/jwks.json`.
      x-access: shopper
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPayment"}}}}
      responses:
        "201":
          description: The attempt, with a `url` to visit or `instructions` to follow.
          headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
          content: {application/json: {schema: {$ref: "#/components/schemas/Payment"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/orders/{id}/payment-checks:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Payments]
      operationId: checkPayments
      summary: Have the provider asked about the order's payments now
      x-access: shopper
      responses:
        "204": {description: Poll the order for the result.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/orders/{id}/payment-methods:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Payments]
      operationId: listOrderPaymentMethods
      summary: List the ways to pay for an order
      x-access: shopper
      responses:
        "200": {description: Those of its sale's that take its total., content: {application/json: {schema: {$ref: "#/components/schemas/PaymentMethodList"}}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/providers/{method}/events:
    parameters: [{name: method, in: path, required: true, schema: {$ref: "#/components/schemas/Method"}}]
    post:
      tags: [Payments]
      operationId: receiveProviderEvent
      summary: Receive a payment provider's webhook
      description: >-
        The provider reads its own headers and chooses the reply. A bad signature is `invalid_request`.
        A shop without that provider answers `not_found`.
      x-access: anyone
      security: []
      parameters:
        - {name: Stripe-Signature, in: header, description: Stripe's events need it., schema: {type: string}}
      requestBody: {required: true, description: The event as the provider signed it., content: {application/json: {schema: {type: object}}}}
      responses:
        "204": {description: Received.}
        default: {$ref: "#/components/responses/Problem"}

  # Admin products

  /api/v1/admin/products:
    get:
      tags: [Admin products]
      operationId: listProducts
      summary: List products
      x-access: read_only
      parameters:
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
        - {name: q, in: query, description: "Part of a title, or the start of a SKU, in any letter case.", schema: {type: string}}
        - {name: archived, in: query, description: List the archived products instead., schema: {type: boolean}}
      responses:
        "200": {description: A page of products., content: {application/json: {schema: {$ref: "#/components/schemas/ProductList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin products]
      operationId: createProduct
      summary: Create a product with its variants
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewProduct"}}}}
      responses:
        "201": {$ref: "#/components/responses/Product"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/products/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin products]
      operationId: getProduct
      summary: Read a product
      x-access: read_only
      responses:
        "200": {$ref: "#/components/responses/Product"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Admin products]
      operationId: editProduct
      summary: Edit a product
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ProductEdit"}}}}
      responses:
        "200": {$ref: "#/components/responses/Product"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Admin products]
      operationId: archiveProduct
      summary: Archive a product
      description: Refused with `invalid_state` until every sale of it is closed.
      x-access: manager
      responses:
        "204": {description: Archived.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/products/{id}/pictures:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin products]
      operationId: addPicture
      summary: Add a picture
      x-access: manager
      requestBody:
        description: A JPEG, PNG, WebP or GIF file of up to 10 MiB, 16,384 pixels a side and 51 million in all.
        required: true
        content: {image/*: {schema: {type: string, format: binary}}}
      responses:
        "201": {$ref: "#/components/responses/Product"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/products/{id}/pictures/{name}:
    parameters:
      - $ref: "#/components/parameters/Id"
      - {name: name, in: path, required: true, description: The last part of the picture's address., schema: {type: string}}
    delete:
      tags: [Admin products]
      operationId: removePicture
      summary: Remove a picture
      description: It is deleted, unless another product has it or an order was made with it.
      x-access: manager
      responses:
        "204": {description: Removed.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/products/{id}/past-pictures:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin products]
      operationId: listPastPictures
      summary: List the uploaded pictures that were removed from a product, and that its orders still show
      x-access: read_only
      responses:
        "200": {description: All of them., content: {application/json: {schema: {$ref: "#/components/schemas/PastPictureList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/pictures/{name}:
    parameters:
      - {name: name, in: path, required: true, description: The last part of the picture's address., schema: {type: string}}
    delete:
      tags: [Admin products]
      operationId: deletePicture
      summary: Delete a picture that only orders show
      description: Those orders then show none. Refused with `invalid_state` while a product has the picture, or it is the logo or the front page's.
      x-access: manager
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/products/{id}/variants:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin products]
      operationId: addVariant
      summary: Add a variant
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewVariant"}}}}
      responses:
        "201": {$ref: "#/components/responses/Variant"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/item-previews:
    post:
      tags: [Admin sales]
      operationId: previewItems
      summary: Read a table of SKU, price and units
      description: Changes nothing. Send the items that you accept to `POST /admin/sales`.
      x-access: manager
      requestBody:
        description: >-
          UTF-8 text with tabs, commas, semicolons, bars or spaces, with the columns `sku`, `price` and `units`. Without a
          header they come in that order. Prices are in the shop's currency, such as 19.99. At most 1 MiB, 2,000 rows and 200 products.
        required: true
        content:
          text/csv: {schema: {type: string, format: binary}}
          text/plain: {schema: {type: string, format: binary}}
          application/octet-stream: {schema: {type: string, format: binary}}
      responses:
        "200": {description: "The items, and the faults of the other rows.", content: {application/json: {schema: {$ref: "#/components/schemas/ItemPreview"}}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/imports:
    post:
      tags: [Admin products]
      operationId: importProducts
      summary: Import a catalog, all or nothing
      x-access: manager
      description: A file with faulty rows is refused with `invalid_request`, and the problem lists them in `errors`.
      parameters:
        - {name: dry_run, in: query, description: Store nothing., schema: {type: boolean}}
        - {name: skip_faulty, in: query, description: "Import the rows that have no fault, and list the others in `skipped`.", schema: {type: boolean}}
        - {name: encoding, in: query, description: "The file's encoding if it is not UTF-8, such as gbk.", schema: {type: string}}
        - name: columns
          in: query
          description: >-
            Which column is which, as pairs with commas between them: `title=Name,price=#4,pictures=Photo*`. The meanings are those
            of `Columns`. A file whose stock or pictures would be left out is refused with `columns_dropped`, until they are given
            a column or waived with an empty `stock=` or `pictures=`.
          schema: {type: string}
      requestBody:
        description: Shopify's, WooCommerce's or Etsy's product export, the shop's own, or any other table with `columns`, as CSV or an .xlsx workbook. At most 64 MiB and 200,000 rows.
        required: true
        content:
          text/csv: {schema: {type: string, format: binary}}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}
          application/octet-stream: {schema: {type: string, format: binary}}
      responses:
        "200": {description: What would be imported., content: {application/json: {schema: {$ref: "#/components/schemas/Import"}}}}
        "201": {description: What was imported., content: {application/json: {schema: {$ref: "#/components/schemas/Import"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/exports/products:
    get:
      tags: [Admin products]
      operationId: exportProducts
      summary: Export the catalog in a form that imports again
      x-access: read_only
      parameters: [{$ref: "#/components/parameters/Format"}]
      responses:
        "200":
          description: A row for each variant that is not archived.
          content:
            text/csv: {schema: {type: string}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/variants/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    patch:
      tags: [Admin products]
      operationId: editVariant
      summary: Edit a variant
      description: Stock changes only by adjustments.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/VariantEdit"}}}}
      responses:
        "200": {$ref: "#/components/responses/Variant"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/variants/{id}/stock-adjustments:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin products]
      operationId: adjustVariantStock
      summary: Add units to a variant, or take some away
      description: Refused with `insufficient_stock` if the stock would go below zero.
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewVariantAdjustment"}}}}
      responses:
        "201": {$ref: "#/components/responses/Adjustment"}
        default: {$ref: "#/components/responses/Problem"}

  # Admin sales

  /api/v1/admin/sales:
    get:
      tags: [Admin sales]
      operationId: adminListSales
      summary: List all sales, with exact stock
      description: The newest come first, except that `stage=upcoming` lists the soonest first.
      x-access: read_only
      parameters:
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
        - {name: archived, in: query, description: List the withdrawn sales instead., schema: {type: boolean}}
        - {name: q, in: query, description: "Part of the sale's title or of a product's, or the start of a product's SKU, in any letter case.", schema: {type: string, maxLength: 200}}
        - {name: stage, in: query, description: "A paused or sold-out sale is `running` within its times, and so is a draw until it is made.", schema: {type: string, enum: [draft, upcoming, running, over]}}
        - {name: mode, in: query, schema: {type: string, enum: [first_come, queue, draw]}}
        - {name: from, in: query, description: "Only sales that run on this day or a later one, in the shop's zone.", schema: {type: string, format: date}}
        - {name: to, in: query, description: "Only sales that run on this day or an earlier one, in the shop's zone.", schema: {type: string, format: date}}
      responses:
        "200": {description: A page of sales., content: {application/json: {schema: {$ref: "#/components/schemas/SaleList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin sales]
      operationId: createSale
      summary: Create a sale and put it on show
      description: Its units come out of the variants' stock, or it is refused with `insufficient_stock`.
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewSale"}}}}
      responses:
        "201": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin sales]
      operationId: adminGetSale
      summary: Read a sale, with exact stock
      x-access: read_only
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Admin sales]
      operationId: editSale
      summary: Edit a sale
      description: Safe while it is running. Stock changes only by adjustments.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SaleEdit"}}}}
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Admin sales]
      operationId: archiveSale
      summary: End a sale and withdraw it from show
      x-access: manager
      responses:
        "204": {description: Withdrawn.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/pause:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: pauseSale
      summary: Pause a sale
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/resume:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: resumeSale
      summary: Resume a paused sale
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/end:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: endSale
      summary: End a sale now
      description: >-
        This closes the sale for good and gives the units left back to the variants.
        A sale that ends by the clock closes 10 minutes later.
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/demand:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin sales]
      operationId: getSaleDemand
      summary: Count a waiting room's wishes for each variant
      description: It reads every place in the room, so ask seldom in a large one. Blocked shoppers' wishes count too.
      x-access: read_only
      parameters:
        - {name: missed, in: query, description: "Adds `missed` and `got_nothing`, which take longer.", schema: {type: boolean}}
      responses:
        "200": {description: The demand., content: {application/json: {schema: {$ref: "#/components/schemas/Demand"}}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/sales/{id}/products:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin sales]
      operationId: listSaleProducts
      summary: List the sale's products with all their variants
      x-access: read_only
      responses:
        "200": {description: All of them., content: {application/json: {schema: {$ref: "#/components/schemas/ProductList"}}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/sales/{id}/copy-previews:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: previewSaleCopies
      summary: See the times and the stock that copies would take
      description: It changes nothing, and does not refuse for want of stock.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewCopies"}}}}
      responses:
        "200": {description: The plan., content: {application/json: {schema: {$ref: "#/components/schemas/Copies"}}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/sales/{id}/copies:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: copySale
      summary: Copy the sale to chosen times on chosen days
      description: It makes all the copies or none, and at most 100 with 5,000 items in all. Each takes the units that were allotted to the original.
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewCopies"}}}}
      responses:
        "201": {description: The copies., content: {application/json: {schema: {$ref: "#/components/schemas/Copies"}}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/sales/{id}/items:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: addSaleItem
      summary: Put one more of the product's variants in the sale
      description: Safe while it is running. The units come out of the variant's stock, or it is refused with `insufficient_stock`.
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewSaleItem"}}}}
      responses:
        "201": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/sales/{id}/stock-adjustments:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: adjustSaleStock
      summary: Move units from a variant into the sale, or back
      description: Refused with `insufficient_stock` if either stock would go below zero.
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewSaleAdjustment"}}}}
      responses:
        "201": {$ref: "#/components/responses/Adjustment"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/hold-extensions:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: extendSaleHolds
      summary: Extend every hold in a sale
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewExtension"}}}}
      responses:
        "200": {description: How many were extended., content: {application/json: {schema: {$ref: "#/components/schemas/Extended"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/events:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin sales]
      operationId: getFeed
      summary: Page through every event of a sale, oldest first
      description: "`after` is an event's number, or 0 for all that are kept. One from before those gets `cursor_expired`."
      x-access: read_only
      parameters: [{$ref: "#/components/parameters/After"}, {$ref: "#/components/parameters/Limit"}]
      responses:
        "200": {description: A page of events., content: {application/json: {schema: {$ref: "#/components/schemas/EventList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/draw/close:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: closeDraw
      summary: Close a draw's entries, and draw now
      description: This moves `ends_at` to the present and lifts a pause. A draw that named a beacon then waits for its value.
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Sale"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/draw/beacon:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin sales]
      operationId: setBeacon
      summary: Give a draw the public value that it named
      description: Allowed once, after entries have closed. The draw waits for it.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BeaconValue"}}}}
      responses:
        "200": {description: The draw., content: {application/json: {schema: {$ref: "#/components/schemas/Draw"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/codes:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin sales]
      operationId: listAccessCodes
      summary: List a sale's access codes
      x-access: manager
      parameters:
        - {name: q, in: query, description: "The start of a code, or of the email of the shopper who took it.", schema: {type: string}}
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {description: A page of codes., content: {application/json: {schema: {$ref: "#/components/schemas/AccessCodeList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin sales]
      operationId: makeAccessCodes
      summary: Make access codes
      description: A closed sale takes none. `opens_at` is refused in a draw, and if it is both after the start and still to come.
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewAccessCodes"}}}}
      responses:
        "201": {description: All the new codes., content: {application/json: {schema: {$ref: "#/components/schemas/AccessCodeList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/codes/{code}:
    parameters:
      - $ref: "#/components/parameters/Id"
      - {name: code, in: path, required: true, schema: {type: string}}
    delete:
      tags: [Admin sales]
      operationId: deleteAccessCode
      summary: Withdraw an access code
      description: A pass from it lasts until it expires. A pass that builds on that one no longer has its gate or its presale.
      x-access: manager
      responses:
        "204": {description: Withdrawn.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/local-times:
    get:
      tags: [Admin sales]
      operationId: listReadings
      summary: Find when a zone's clocks show a time
      x-access: read_only
      description: A time that the clocks skip is refused, with the field `local`.
      parameters:
        - {name: local, in: query, required: true, description: "Such as 2027-03-28T10:00.", schema: {type: string}}
        - {name: time_zone, in: query, description: By default the shop's., schema: {type: string}}
      responses:
        "200": {description: "One instant, or two where the clocks go back.", content: {application/json: {schema: {$ref: "#/components/schemas/ReadingList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/live:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin sales]
      operationId: getLive
      summary: Watch a sale
      x-access: read_only
      parameters: [{name: seconds, in: query, schema: {type: integer, minimum: 60, maximum: 86400, default: 300}}]
      responses:
        "200": {description: The sale and its recent past., content: {application/json: {schema: {$ref: "#/components/schemas/Live"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/report:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin sales]
      operationId: getSaleReport
      summary: Read a sale's units, orders and money
      x-access: read_only
      responses:
        "200": {description: The report., content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        default: {$ref: "#/components/responses/Problem"}

  # Admin orders

  /api/v1/admin/orders:
    get:
      tags: [Admin orders]
      operationId: adminListOrders
      summary: List orders
      x-access: read_only
      parameters:
        - $ref: "#/components/parameters/SaleId"
        - $ref: "#/components/parameters/OrdersUserId"
        - $ref: "#/components/parameters/OrdersStatus"
        - $ref: "#/components/parameters/OrdersSearch"
        - $ref: "#/components/parameters/OrdersCreatedFrom"
        - $ref: "#/components/parameters/OrdersCreatedTo"
        - $ref: "#/components/parameters/OrdersNeedAttention"
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {$ref: "#/components/responses/OrderList"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin orders]
      operationId: adminGetOrder
      summary: Read any shopper's order
      description: A `checkout` token may call this.
      x-access: read_only
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/events:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin orders]
      operationId: listOrderEvents
      summary: Read an order's timeline
      x-access: read_only
      responses:
        "200": {description: "Its events, oldest first.", content: {application/json: {schema: {$ref: "#/components/schemas/EventList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/cancel:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin orders]
      operationId: adminCancelOrder
      summary: Cancel a held order
      description: Safe to repeat. A paid order is refunded instead. A `checkout` token may call this.
      x-access: manager
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Explanation"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/block:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin orders]
      operationId: blockOrderShopper
      summary: Block an order's shopper, and tell them why
      description: Ends their sessions, and mails them. Their orders stay as they are. Safe to repeat.
      x-access: manager
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Explanation"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/orders/{id}/let-through:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin orders]
      operationId: letOrderThrough
      summary: Exempt an order from its sale's `one_per_address`
      description: Its shopper can then check out to any household. Safe to repeat.
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/groups:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin orders]
      operationId: listGroups
      summary: List the orders of different shoppers that share an address or a phone
      description: Only held, paid and shipped orders count. The groups with the most shoppers come first. Limited to 30 a minute.
      x-access: read_only
      parameters: [{$ref: "#/components/parameters/After"}, {$ref: "#/components/parameters/Limit"}]
      responses:
        "200": {description: One page., content: {application/json: {schema: {$ref: "#/components/schemas/GroupList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/sales/{id}/cancellations:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin orders]
      operationId: cancelOrders
      summary: End several of a sale's orders at once
      description: >-
        Held orders are cancelled, paid ones are refunded and restocked, and any other stays as it is. It does all or nothing,
        and the units go to the next in line. Safe to repeat.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Cancellations"}}}}
      responses:
        "200": {description: The orders as they now are., content: {application/json: {schema: {$ref: "#/components/schemas/OrderList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/swap:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin orders]
      operationId: swapOrder
      summary: Swap an order to another variant
      description: The order must be held or paid. The variant must be in its sale at the same price, with enough units and nobody in line. The shopper gets a mail. Safe to repeat.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Swap"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/orders/{id}/notes:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin orders]
      operationId: listOrderNotes
      summary: Read an order's notes
      description: They include the reasons that went to the shopper.
      x-access: read_only
      responses:
        "200": {description: "Oldest first.", content: {application/json: {schema: {$ref: "#/components/schemas/OrderNoteList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin orders]
      operationId: addOrderNote
      summary: Add a note that only staff see
      description: The same text straight after itself adds nothing, so a retry is safe.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewNote"}}}}
      responses:
        "204": {description: The note is stored.}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/orders/{id}/mails:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin orders]
      operationId: listOrderMails
      summary: List the order's mails that can be sent again
      description: A mail that is no longer true is left out.
      x-access: read_only
      responses:
        "200": {description: "Newest first.", content: {application/json: {schema: {$ref: "#/components/schemas/OrderMailList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin orders]
      operationId: resendOrderMail
      summary: Send a mail again
      description: It goes to the address that the order has now.
      x-access: manager
      parameters: [{$ref: "#/components/parameters/IdempotencyKey"}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Resend"}}}}
      responses:
        "204": {description: The mail is queued.}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/orders/{id}/address:
    parameters: [{$ref: "#/components/parameters/Id"}]
    put:
      tags: [Admin orders]
      operationId: fixAddress
      summary: Replace an order's address
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Address"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/hold-extensions:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin orders]
      operationId: extendHold
      summary: Extend a hold
      description: Refused with `invalid_state` unless the order is held. A `checkout` token may call this.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewExtension"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/ship:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin orders]
      operationId: shipOrder
      summary: Mark a paid order shipped
      description: On a shipped order it corrects the carrier and the tracking number.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewShipment"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shipment-previews:
    post:
      tags: [Admin orders]
      operationId: previewShipments
      summary: Read a table of parcels, and say what shipping it would do
      description: Changes nothing. Send the rows that you accept to `POST /admin/shipments`.
      x-access: manager
      parameters:
        - {name: carrier, in: query, description: The carrier of the rows that name none., schema: {type: string}}
        - {name: encoding, in: query, description: "The file's encoding if it is not UTF-8, such as gbk.", schema: {type: string}}
      requestBody:
        description: >-
          Text with tabs, commas or semicolons, or an .xlsx workbook, with the columns `order_id`, `tracking_number` and
          `carrier`. Without a header they come in that order. At most 16 MiB and 50,000 rows.
        required: true
        content:
          text/csv: {schema: {type: string, format: binary}}
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}
          application/octet-stream: {schema: {type: string, format: binary}}
      responses:
        "200": {description: "Each row that has content.", content: {application/json: {schema: {$ref: "#/components/schemas/ParcelRowList"}}}}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/shipments:
    post:
      tags: [Admin orders]
      operationId: shipOrders
      summary: Mark many orders shipped
      description: An order that is refused does not stop the others. One that is listed twice with different tracking is refused. A blank carrier keeps the one that a shipped order has.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewShipments"}}}}
      responses:
        "200": {description: "A result for each, in the order given.", content: {application/json: {schema: {$ref: "#/components/schemas/ShipmentResultList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/exports/orders:
    get:
      tags: [Admin orders]
      operationId: exportOrders
      summary: Export orders as CSV or a workbook
      description: >-
        CSV is UTF-8 with a byte order mark, CRLF and a header row. Amounts are decimals, such as 19.99. What a
        spreadsheet would take for a formula, at the start of a cell or after a separator inside one, gets an
        apostrophe before it. The columns are order_id, sale_id, status,
        created_at, product, variant, sku, quantity, unit_price, shipping, total, paid, refunded, currency,
        payment_method, payment_reference, email, name, phone, line1, line2, city, region, postcode, country,
        carrier, tracking_number, returned, test, paid_at, refunded_at, parcel and district. paid_at and refunded_at are in the shop's time zone.
      x-access: read_only
      parameters:
        - $ref: "#/components/parameters/SaleId"
        - $ref: "#/components/parameters/OrdersUserId"
        - $ref: "#/components/parameters/OrdersStatus"
        - $ref: "#/components/parameters/OrdersSearch"
        - $ref: "#/components/parameters/OrdersCreatedFrom"
        - $ref: "#/components/parameters/OrdersCreatedTo"
        - $ref: "#/components/parameters/OrdersNeedAttention"
        - {name: ids, in: query, description: "Only these orders: up to 500 ids, with commas between them.", schema: {type: string}}
        - $ref: "#/components/parameters/Format"
      responses:
        "200":
          description: The orders, streamed.
          content:
            text/csv: {schema: {type: string}}
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {schema: {type: string, format: binary}}
        default: {$ref: "#/components/responses/Problem"}

  # Admin money

  /api/v1/admin/payment-methods:
    get:
      tags: [Admin money]
      operationId: listAllPaymentMethods
      summary: List the ways to pay, with those that only staff can record
      x-access: read_only
      responses:
        "200": {description: All that are set up., content: {application/json: {schema: {$ref: "#/components/schemas/PaymentMethodList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/confirm:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin money]
      operationId: confirmOrder
      summary: Record that an external checkout has taken an order's total
      description: >-
        Safe to repeat with the same reference. An expired order becomes paid if its units are still free. Otherwise
        the answer is `hold_lost`, as it is for a cancelled order. An order that is paid under another reference is
        `invalid_state`, and so is a reference that has paid for another order. No 409 records any money, so void
        the charge. A `checkout` token may call this.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/ExternalCharge"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/mark-paid:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin money]
      operationId: markPaid
      summary: Record that a bank transfer has arrived
      description: >-
        Safe to repeat. An expired order becomes paid if its sale is not closed, its units are free and its shopper
        has no other live order there. Otherwise it becomes `refund_due`, as a cancelled order does.
        A short amount does not pay the order, and is owed back unless the rest follows while the order is held.
        A surplus is owed back.
      x-access: manager
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Transfer"}}}}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/orders/{id}/payment-checks:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin money]
      operationId: checkAllPayments
      summary: Have the provider asked about all the order's payments now
      description: It also revives a check that was parked.
      x-access: manager
      responses:
        "204": {description: Poll the order for the result.}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/orders/{id}/refunds:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin money]
      operationId: refundOrder
      summary: Refund an order, wholly or partly
      description: >-
        A whole refund makes the order `refund_due`, and `refunded` once it is confirmed. After a partial refund
        without `restock` the order stays paid or shipped. With `reference`, this moves no money: it records a refund
        that an external checkout has made, and settles a pending one of that amount. A `checkout` token may call this,
        and all its refunds are such records.
      x-access: manager
      parameters:
        - $ref: "#/components/parameters/IdempotencyKey"
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewRefund"}}}}
      responses:
        "201": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/refunds/{id}/confirm:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin money]
      operationId: confirmRefund
      summary: Record that staff paid a refund by hand
      description: For a bank transfer, or a refund that failed at the provider.
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/refunds/{id}/retry:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin money]
      operationId: retryRefund
      summary: Send a failed refund again
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Order"}
        default: {$ref: "#/components/responses/Problem"}

  # Admin webhooks

  /api/v1/admin/today:
    get:
      tags: [Admin attention]
      operationId: getToday
      summary: Read today's figures
      x-access: read_only
      responses:
        "200": {description: The figures., content: {application/json: {schema: {$ref: "#/components/schemas/Today"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/attention:
    get:
      tags: [Admin attention]
      operationId: listAttention
      summary: List what needs a person
      description: Providers' faults, webhooks and mail are listed only for managers and owners.
      x-access: read_only
      responses:
        "200": {description: "The kinds that have anything, the most pressing first.", content: {application/json: {schema: {$ref: "#/components/schemas/ConcernsList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/setup:
    get:
      tags: [Admin attention]
      operationId: checkSetup
      summary: Check what sale day needs
      description: These are the checks of `seckill doctor`. They ask other servers, and take up to 10 seconds. What the mail server and a payment provider have answered is kept for a while.
      x-access: manager
      parameters:
        - {name: clock, in: query, description: "The caller's clock, in milliseconds since 1970, to compare with the server's.", schema: {type: integer, format: int64, minimum: 1}}
      responses:
        "200": {description: The checks that apply to this shop., content: {application/json: {schema: {$ref: "#/components/schemas/SetupReport"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/test-mails:
    post:
      tags: [Admin attention]
      operationId: sendTestMail
      summary: Send a test mail at once
      description: Limited to 20 an hour for each account. Without a mail server, it is refused with `invalid_state`.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/TestMail"}}}}
      responses:
        "204": {description: It has been tried. The check named `mail` says whether the server took it.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/parked-mails:
    delete:
      tags: [Admin attention]
      operationId: discardParkedMails
      summary: Discard every parked mail
      x-access: manager
      responses:
        "204": {description: Discarded.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/parked-mails/retry:
    post:
      tags: [Admin attention]
      operationId: retryParkedMails
      summary: Send every parked mail again
      x-access: manager
      responses:
        "204": {description: They are due.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/parked-mails/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    delete:
      tags: [Admin attention]
      operationId: discardParkedMail
      summary: Discard a parked mail
      description: A mail that is not parked is `not_found`.
      x-access: manager
      responses:
        "204": {description: Discarded.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/parked-mails/{id}/retry:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin attention]
      operationId: retryParkedMail
      summary: Send a parked mail again
      description: A mail that is not parked is `not_found`.
      x-access: manager
      responses:
        "204": {description: It is due.}
        default: {$ref: "#/components/responses/Problem"}

  /api/v1/admin/webhooks:
    get:
      tags: [Admin webhooks]
      operationId: listWebhooks
      summary: List webhooks
      x-access: manager
      parameters:
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {description: A page of webhooks., content: {application/json: {schema: {$ref: "#/components/schemas/WebhookList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin webhooks]
      operationId: createWebhook
      summary: Have events sent to an address
      description: Only this answer holds the `secret`. A private address is refused unless the operator allows those.
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewWebhook"}}}}
      responses:
        "201": {$ref: "#/components/responses/Webhook"}
        default: {$ref: "#/components/responses/Problem"}
      callbacks:
        event:
          "{$request.body#/url}":
            post:
              operationId: receiveEvent
              summary: An event, signed to the Standard Webhooks specification
              description: Sent at least once, and in order within a sale.
              security: []
              parameters:
                - {name: webhook-id, in: header, required: true, description: The same in every attempt., schema: {type: string}}
                - {name: webhook-timestamp, in: header, required: true, description: Unix seconds., schema: {type: integer}}
                - {name: webhook-signature, in: header, required: true, schema: {type: string, pattern: "^v1,"}}
              requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/WebhookPayload"}}}}
              responses:
                2XX: {description: "Delivered, if it comes within 15 seconds."}
                "410": {description: The webhook is turned off.}
                default: {description: "Tried again with growing pauses, and at last parked."}
  /api/v1/admin/webhooks/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin webhooks]
      operationId: getWebhook
      summary: Read a webhook
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/Webhook"}
        default: {$ref: "#/components/responses/Problem"}
    patch:
      tags: [Admin webhooks]
      operationId: editWebhook
      summary: Edit a webhook
      x-access: manager
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/WebhookEdit"}}}}
      responses:
        "200": {$ref: "#/components/responses/Webhook"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      tags: [Admin webhooks]
      operationId: deleteWebhook
      summary: Delete a webhook and its deliveries
      x-access: manager
      responses:
        "204": {description: Deleted.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/webhooks/{id}/deliveries:
    parameters: [{$ref: "#/components/parameters/Id"}]
    get:
      tags: [Admin webhooks]
      operationId: listDeliveries
      summary: Read a webhook's delivery log
      x-access: manager
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/DeliveryStatus"}}
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {description: A page of deliveries., content: {application/json: {schema: {$ref: "#/components/schemas/DeliveryList"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/webhooks/{id}/deliveries/{delivery}/replay:
    parameters: [{$ref: "#/components/parameters/Id"}, {name: delivery, in: path, required: true, schema: {type: string}}]
    post:
      tags: [Admin webhooks]
      operationId: replayDelivery
      summary: Send a delivery again
      x-access: manager
      responses:
        "200": {description: The delivery., content: {application/json: {schema: {$ref: "#/components/schemas/Delivery"}}}}
        default: {$ref: "#/components/responses/Problem"}

  # Admin users

  /api/v1/admin/shoppers:
    get:
      tags: [Admin users]
      operationId: listShoppers
      summary: List shoppers
      x-access: read_only
      parameters:
        - {name: q, in: query, description: "The start of an email, or the whole `subject` of an `external` account.", schema: {type: string}}
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {$ref: "#/components/responses/UserList"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shoppers/{id}/block:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin users]
      operationId: blockShopper
      summary: Block a shopper
      description: Ends their sessions. Their orders stay as they are.
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/shoppers/{id}/unblock:
    parameters: [{$ref: "#/components/parameters/Id"}]
    post:
      tags: [Admin users]
      operationId: unblockShopper
      summary: Let a shopper sign in again
      x-access: manager
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/staff:
    get:
      tags: [Admin users]
      operationId: listStaff
      summary: List the staff
      x-access: owner
      parameters: [{$ref: "#/components/parameters/After"}, {$ref: "#/components/parameters/Limit"}]
      responses:
        "200": {$ref: "#/components/responses/UserList"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/staff/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    patch:
      tags: [Admin users]
      operationId: setRole
      summary: Change the role of a member of staff
      description: The role `shopper` removes them. Refused with `invalid_state` for the last owner.
      x-access: owner
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/RoleChange"}}}}
      responses:
        "200": {$ref: "#/components/responses/User"}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/invitations:
    get:
      tags: [Admin users]
      operationId: listInvitations
      summary: List the open invitations
      x-access: owner
      parameters: [{$ref: "#/components/parameters/After"}, {$ref: "#/components/parameters/Limit"}]
      responses:
        "200": {description: A page of invitations., content: {application/json: {schema: {$ref: "#/components/schemas/InvitationList"}}}}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin users]
      operationId: invite
      summary: Mail an invitation to join the staff
      description: It voids the earlier ones to that address. Refused with `invalid_state` if its account is blocked, or has this role or a higher one.
      x-access: owner
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewInvitation"}}}}
      responses:
        "201": {description: "The invitation, which lasts 7 days.", content: {application/json: {schema: {$ref: "#/components/schemas/Invitation"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/invitations/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    delete:
      tags: [Admin users]
      operationId: withdrawInvitation
      summary: Withdraw an invitation
      x-access: owner
      responses:
        "204": {description: Withdrawn.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/tokens:
    get:
      tags: [Admin users]
      operationId: listTokens
      summary: List the API tokens
      x-access: owner
      parameters: [{$ref: "#/components/parameters/After"}, {$ref: "#/components/parameters/Limit"}]
      responses:
        "200": {$ref: "#/components/responses/UserList"}
        default: {$ref: "#/components/responses/Problem"}
    post:
      tags: [Admin users]
      operationId: createToken
      summary: Make an API token
      description: It ends when its maker stops being an owner, is rescued by `seckill admin owner`, or is itself a token that ends.
      x-access: owner
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewToken"}}}}
      responses:
        "201": {description: "The token, shown once.", content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/tokens/{id}:
    parameters: [{$ref: "#/components/parameters/Id"}]
    delete:
      tags: [Admin users]
      operationId: revokeToken
      summary: Revoke an API token, by its user's id
      x-access: owner
      responses:
        "204": {description: Revoked.}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/admin/actions:
    get:
      tags: [Admin users]
      operationId: listActions
      summary: Read the log of what staff have changed
      x-access: owner
      parameters:
        - {name: user_id, in: query, description: Only what this user or token did., schema: {type: string}}
        - {name: about, in: query, description: "The start of a path below `/admin/`, such as `orders` or `sales/12/`.", schema: {type: string}}
        - {name: q, in: query, description: "Words, in any letter case. Each must be part of an entry's `actor`, `subject`, `path` or `body`.", schema: {type: string}}
        - $ref: "#/components/parameters/After"
        - $ref: "#/components/parameters/Limit"
      responses:
        "200": {description: A page of the log., content: {application/json: {schema: {$ref: "#/components/schemas/ActionList"}}}}
        default: {$ref: "#/components/responses/Problem"}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: A session token or an API token.}
    cookie: {type: apiKey, in: cookie, name: seckill_session, description: "For the shop's own pages. A write from another origin is refused, and from one in `SECKILL_ALLOWED_ORIGINS` the cookie never counts."}

  parameters:
    OrdersUserId: {name: user_id, in: query, description: Only this shopper's orders., schema: {type: string}}
    OrdersStatus: {name: status, in: query, schema: {$ref: "#/components/schemas/OrderStatus"}}
    OrdersSearch:
      name: q
      in: query
      description: >-
        An order's id, a payment's reference, or the starts of words in an order's name, street, postcode, phone, tracking
        number or email. Letter case does not matter, and an order must have a word for each one given.
      schema: {type: string, maxLength: 300}
    OrdersCreatedFrom: {name: created_from, in: query, description: "The first day in the shop's time zone, such as 2027-03-01.", schema: {type: string}}
    OrdersCreatedTo: {name: created_to, in: query, description: The last day in the shop's time zone., schema: {type: string}}
    OrdersNeedAttention:
      name: needs_attention
      in: query
      description: Only orders with a refund that has not gone back, an open dispute, a lost one before shipping, or a payment that cannot be checked.
      schema: {type: boolean}
    Id: {name: id, in: path, required: true, schema: {type: string}}
    Format: {name: format, in: query, description: "`xlsx` gives a workbook whose cells are text, all but the amounts.", schema: {type: string, enum: [csv, xlsx], default: csv}}
    SaleId: {name: sale_id, in: query, description: Only this sale's orders., schema: {type: string}}
    After: {name: after, in: query, description: The `next` of the page before., schema: {type: string}}
    Limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 500, default: 100}}
    IfNoneMatch: {name: If-None-Match, in: header, description: The ETag of the copy that you hold., schema: {type: string}}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: Makes a retry safe. Compared as bytes. The same key with another request gets `idempotency_key_reused`.
      schema: {type: string, maxLength: 128}

  headers:
    ETag: {required: true, schema: {type: string}}
    NoStore: {required: true, description: The answer must not be cached., schema: {type: string, pattern: no-store}}

  requestBodies:
    Credentials: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Credentials"}}}}

  responses:
    Problem:
      description: A refusal or a fault.
      headers:
        Retry-After: {description: Seconds to wait. Sent with every 429 and 503., schema: {type: integer, minimum: 1}}
        RateLimit: {description: 'Sent with every 429, such as `"default";r=0;t=12`: no request is left for 12 seconds.', schema: {type: string}}
        RateLimit-Policy: {description: 'Sent with the 429 of a route''s limit, such as `"default";q=30;w=60`: 30 requests in 60 seconds.', schema: {type: string}}
        X-Request-Id: {required: true, description: The same as `request_id`., schema: {type: string}}
      content: {application/problem+json: {schema: {$ref: "#/components/schemas/Problem"}}}
    NotModified: {description: The copy that you hold is current.}
    Session:
      description: Signed in.
      headers:
        Cache-Control: {$ref: "#/components/headers/NoStore"}
        Set-Cookie: {description: "The token again, HttpOnly and SameSite=Lax. A page of another allowed origin gets none.", schema: {type: string}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
    User:
      description: The user.
      headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/User"}}}
    UserList:
      description: A page of users.
      headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/UserList"}}}
    RecoveryCodes:
      description: The codes, shown once.
      headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/RecoveryCodes"}}}
    Order:
      description: The order.
      headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
    OrderList:
      description: A page of orders.
      headers: {Cache-Control: {$ref: "#/components/headers/NoStore"}}
      content: {application/json: {schema: {$ref: "#/components/schemas/OrderList"}}}
    Product: {description: The product., content: {application/json: {schema: {$ref: "#/components/schemas/Product"}}}}
    Variant: {description: The variant., content: {application/json: {schema: {$ref: "#/components/schemas/Variant"}}}}
    Sale: {description: "The sale, with exact stock.", content: {application/json: {schema: {$ref: "#/components/schemas/Sale"}}}}
    Webhook: {description: The webhook., content: {application/json: {schema: {$ref: "#/components/schemas/Webhook"}}}}
    Adjustment: {description: The adjustment., content: {application/json: {schema: {$ref: "#/components/schemas/Adjustment"}}}}

  # Two rules keep generated clients safe. An optional field of a request that may be null has
  # x-omitempty, or oapi-codegen sends null for it unasked. And a field states its default in its
  # description, since openapi-typescript makes a field with a "default" required.
  schemas:
    # Shared

    Free: {type: boolean, description: "Stands for a price of 0, which is refused without it."}
    Money: {type: integer, format: int64, minimum: 0, description: "Minor units of the shop's currency, tax included."}
    Units: {type: integer, minimum: 0}
    Currency: {type: string, pattern: "^[A-Z]{3}$", description: An ISO 4217 code.}
    Countries: {type: array, items: {type: string}, description: "The ISO 3166-1 codes of the countries shipped to. Empty for anywhere."}
    ShippingFee: {type: integer, format: int64, minimum: 0, description: "Minor units, added once to each order when it is placed."}
    Cursor: {type: string, nullable: true, description: "Pass it as `after`. Null on the last page."}
    Pictures: {type: array, items: {type: string, pattern: "^(/pictures/|https://)"}, description: "Paths on the shop's own host, or https addresses."}
    Problem:
      type: object
      description: RFC 9457 problem details.
      required: [type, title, status, code, reason, detail, request_id]
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer, minimum: 400}
        code:
          type: string
          description: The stable name of the refusal.
          enum: [
            invalid_request, # 400
            unauthenticated, code_required, # 401
            forbidden, pass_required, captcha_failed, not_eligible, # 403
            not_found, # 404
            method_not_allowed, # 405
            not_started, paused, ended, sold_out, insufficient_stock, # 409
            already_ordered, attempts_exhausted, address_limit, hold_lost, invalid_state, email_taken, # 409
            cursor_expired, # 410
            too_large, # 413
            idempotency_key_reused, # 422
            rate_limited, # 429
            internal, # 500
            overloaded, unavailable, outcome_unknown, # 503
            ]
        reason: {$ref: "#/components/schemas/Reason"}
        params: {type: object, additionalProperties: true, description: "The values in `detail`, by name. Amounts are in minor units."}
        detail: {type: string, minLength: 1, description: The cause. Safe to show.}
        field: {type: string, description: The part of the request that is wrong.}
        faults:
          type: array
          description: Every field at fault, when an address has several. The first is the one that `field` names.
          items:
            type: object
            required: [field, reason, detail]
            properties:
              field: {type: string}
              reason: {$ref: "#/components/schemas/Reason"}
              params: {type: object, additionalProperties: true}
              detail: {type: string}
        order_id: {type: string, description: "With `already_ordered`, the shopper's live order."}
        errors: {$ref: "#/components/schemas/Notes"}
        columns: {$ref: "#/components/schemas/Columns"}
        request_id: {type: string, minLength: 1, description: Finds the request in the shop's log and traces.}
      example:
        type: about:blank
        title: Conflict
        status: 409
        code: insufficient_stock
        reason: too_few_left
        params: {left: 2}
        detail: Only 2 left.
        request_id: 9f2c41d07be3a586
    Reason:
      type: string
      description: The stable name of one cause of a refusal. The manual's page on refusals gives each one's code and `params`.
      enum: [
        account_blocked, account_too_new, address_limit, address_needed, already_ordered, already_paid, already_published,
        already_staff, amount_too_fine, archived_in_shopify, attempts_exhausted, bad_signature, beacon_is_drand,
        beacon_not_wanted, body_cut_short, body_has_more, body_not_json, body_not_object, body_not_utf8, body_too_large, busy,
        captcha_expired, captcha_not_yours, captcha_tried, captcha_wrong, catalog_changed, code_exists, code_in_exponent_form,
        code_shortened, code_with_count, column_missing, column_twice, columns_dropped, commit_unconfirmed, common_password,
        copies_stock_too_low, copy_time_repeated, copy_time_skipped, country_not_served, cross_origin, cursor_expired,
        database_not_durable, database_unreachable, days_reversed, dead_link, description_changes, dispute_lost, dispute_open,
        draft_end_passed, draw_called_off, draw_end_fixed, draw_items_fixed, draw_not_open, draw_units_frozen, edit_conflict,
        email_not_confirmed, email_taken, ends_before_start, entered_for_other_variant, entries_closed, entries_still_open,
        etsy_one_sku, etsy_shares, etsy_skus_unmatched, external_account, external_not_offered, faulty_rows, file_cut_short,
        file_has_nul, file_not_utf8, file_too_large, free_with_price, gate_after_wishes, gate_not_met, handle_missing,
        handles_alike, has_nul, hold_ended, hold_lost, import_beside_open_sale, import_too_broad, internal, invitee_blocked,
        issuer_keys_unreadable, item_sold_out, item_stock_too_low, key_used_for_other_adjustment, key_used_for_other_order,
        key_used_for_other_refund, key_used_for_other_request, last_owner, lead_not_in_sale, list_too_long, listed_twice,
        local_time_skipped, mail_not_resendable, mail_not_set_up, mailbox_shared, max_orders_fixed, max_orders_reached,
        method_not_allowed, method_not_in_sale, method_not_set_up, more_notes, no_address, no_captcha, no_copies, no_email,
        no_enrolment, no_header, no_issuer, no_items, no_manual_method, no_parcels, no_pass, no_priced_variant, no_products,
        no_shopify_stock_column, no_stock_column, no_such_thing, no_waiting_room, no_waitlist, not_a_colour,
        not_a_column_choice, not_a_country, not_a_cursor, not_a_date, not_a_day_or_time, not_a_draw, not_a_local_time,
        not_a_number, not_a_phone, not_a_picture, not_a_postcode, not_a_slug, not_a_url, not_a_workbook, not_an_email,
        not_an_event, not_an_event_id, not_an_id, not_boolean, not_drawn_yet, not_one_line, not_one_of, not_order_ids,
        not_paid_externally, not_saved, not_signed_in, not_sold_out, not_the_products_picture, not_the_products_variant,
        not_utf8, not_whole_between, not_whole_up_to, nothing_to_copy, number_ambiguous, number_in_exponent_form,
        number_missing, number_too_large, old_or_locked_workbook, only_for_draw, only_for_queue, option_named_twice,
        option_names_differ, options_left_out, options_repeated, order_listed_twice, order_not_in_sale, order_not_shipped,
        order_still_held, ordered_before_deletion, out_of_range, over_max_quantity, owner_no_longer, parcel_column_missing,
        parcel_misquoted, parcel_needs_header, pass_expired, pass_not_yours, payment_already_recorded, picture_animated,
        picture_damaged, picture_empty, picture_in_use, picture_is_logo, picture_not_https, picture_of_another,
        picture_on_front_page, picture_profile_damaged, picture_too_large, picture_too_large_for_kind, picture_too_many_scans,
        pictures_added, pictures_left_out, presale_after_start, presale_in_draw, price_is_zero, private_address,
        product_already_ordered, product_in_sale, product_matched_twice, product_stays_archived, product_twice, provider_busy,
        provider_not_set_up, provider_refused, provider_silent, query_not_taken, query_unreadable, reference_unfit,
        reference_used, refund_not_failed, refund_owed, refund_reference_used, refund_with_provider, required,
        restock_all_units, role_needed, row_misquoted, row_overflows, row_too_long, row_too_wide, sale_closed, sale_ended,
        sale_full, sale_is_draw, sale_is_rehearsal, sale_not_started, sale_paused, sale_sold_out, sale_too_large,
        sheet_too_large, shop_on_hold, sign_up_closed, sku_archived, sku_listed_twice, sku_of_archived_product,
        sku_stock_too_low, sku_taken, sku_twice, sku_unknown, slug_taken, stock_blank, stock_differs, stock_negative,
        stock_not_settable, stopping, stray_quote, swap_has_line, swap_other_price, swap_other_product, table_column_missing,
        table_column_twice, table_empty, table_too_many_items, table_too_many_products, test_shopper_removed, title_changes,
        to_before_from, token_algorithm, token_audience, token_claim_invalid, token_claim_missing, token_expired, token_issuer,
        token_key_unknown, token_lives_too_long, token_malformed, token_not_proof, token_not_yet_valid, token_of_another,
        token_signature, token_used, too_few_left, too_long, too_many_access_codes, too_many_bytes, too_many_columns,
        too_many_copies, too_many_decimals, too_many_guesses, too_many_mails, too_many_notes, too_many_pages,
        too_many_pictures, too_many_requests, too_many_rows, too_many_sign_up_codes, too_many_streams, too_many_variants,
        too_many_variations, too_many_webhooks, total_above_maximum, total_below_minimum, total_not_multiple,
        total_not_payable, totals_row, turn_has_come, two_step_code_needed, two_step_needed, two_step_off,
        two_step_unavailable, two_values, units_missing, unknown_clock_choice, unknown_column, unknown_encoding, unknown_field,
        unknown_method, unknown_picture, unknown_query_name, unknown_time_zone, unusable_variant, variant_changes,
        variant_in_sale, variant_not_in_sale, variant_picture_changes, variant_required, variant_stock_too_low, variant_twice,
        waiting_for_other_variant, waitlist_in_draw, woo_no_parent, woo_no_price, woo_parent_missing, woo_shared_stock,
        woo_type_not_sold, workbook_row_too_large, wrong_access_code, wrong_code, wrong_code_at_sign_in, wrong_code_length,
        wrong_credentials, wrong_encoding, wrong_enrolment_code, wrong_number_of_codes, wrong_number_of_orders,
        wrong_number_of_shipments, wrong_number_of_variants, wrong_order_status, wrong_password, wrong_password_length,
        wrong_sign_up_code, wrong_type, zero_delta, zero_price,
        ]

    # Shop

    Shop:
      type: object
      required: [name, logo, heading, picture, colour, time_zone, currency, currency_digits, sign_up, seller, contact_email, footer, pages]
      properties:
        name: {type: string}
        logo: {type: string, description: "A picture's address, or empty."}
        heading: {type: string, description: "The front page's heading, or empty for the usual one."}
        picture: {type: string, description: "The address of the front page's picture, or empty."}
        colour: {type: string, pattern: "^(#[0-9a-f]{6})?$"}
        time_zone: {$ref: "#/components/schemas/TimeZone"}
        currency: {$ref: "#/components/schemas/Currency"}
        currency_digits: {type: integer, minimum: 0, description: "Digits after the point: 2 for USD, 0 for JPY."}
        seller: {type: string, description: "The seller's legal name and address, on several lines, or empty."}
        contact_email: {type: string, description: "Where shoppers reach the merchant, or empty."}
        footer: {type: string, description: The Markdown at the foot of every page.}
        pages: {type: array, description: "The merchant's own pages, oldest first.", items: {$ref: "#/components/schemas/PageLink"}}
        sign_up: {type: boolean, description: Whether `POST /accounts` makes accounts.}
        sign_in_url: {type: string, description: "Where shoppers sign in at the merchant's own site, if they do. It takes `return_to`."}
      example: {name: Kettle Works, logo: "", heading: "", picture: "", colour: "#cc2c16", time_zone: Europe/Berlin, currency: USD, currency_digits: 2, sign_up: true, seller: "", contact_email: "", footer: "", pages: []}
    ShopEdit:
      type: object
      description: An empty field goes back to its default.
      properties:
        name: {type: string, maxLength: 100}
        heading: {type: string, maxLength: 100}
        seller: {type: string, maxLength: 1000}
        contact_email: {type: string}
        footer: {type: string, maxLength: 2000}
        colour: {type: string, description: "Such as #cc2c16. Pages shade it as far as reading needs."}
        time_zone: {$ref: "#/components/schemas/TimeZone"}
        expected: {$ref: "#/components/schemas/Expected"}
      example: {time_zone: Europe/Berlin}
    PageLink:
      type: object
      required: [id, slug, title, at_checkout]
      properties:
        id: {type: string}
        slug: {type: string, description: "The page is at `/pages/{slug}`."}
        title: {type: string}
        at_checkout: {type: boolean, description: Whether it is one of the terms that checkout shows.}
      example: {id: "1", slug: terms, title: Terms, at_checkout: true}
    Page:
      type: object
      required: [id, slug, title, at_checkout, html]
      properties:
        id: {type: string}
        slug: {type: string, description: "The page is at `/pages/{slug}`."}
        title: {type: string}
        at_checkout: {type: boolean, description: Whether it is one of the terms that checkout shows.}
        html: {type: string, description: It holds no script.}
      example: {id: "1", slug: terms, title: Terms, at_checkout: true, html: "<p>Text</p>"}
    PageSource:
      type: object
      required: [id, slug, title, at_checkout, markdown]
      properties:
        id: {type: string}
        slug: {type: string, description: "The page is at `/pages/{slug}`."}
        title: {type: string}
        at_checkout: {type: boolean, description: Whether it is one of the terms that checkout shows.}
        markdown: {type: string, maxLength: 100000}
      example: {id: "1", slug: terms, title: Terms, at_checkout: true, markdown: Text}
    NewPage:
      type: object
      required: [slug, title, markdown]
      properties:
        slug: {type: string, maxLength: 60, description: "Letters from a to z and digits, with hyphens between words. It cannot be changed."}
        title: {type: string, maxLength: 100}
        markdown: {type: string, maxLength: 100000}
        at_checkout: {type: boolean, description: "By default true for the slug `terms`, and otherwise false."}
      example: {slug: terms, title: Terms, markdown: Text}
    PageEdit:
      type: object
      properties:
        title: {type: string, maxLength: 100}
        markdown: {type: string, maxLength: 100000}
        at_checkout: {type: boolean}
        expected: {$ref: "#/components/schemas/Expected"}
      example: {title: Terms of sale}
    PageDraft:
      type: object
      properties:
        markdown: {type: string, maxLength: 100000}
      example: {markdown: Text}
    PagePreview:
      type: object
      required: [html]
      properties:
        html: {type: string, description: It holds no script.}
      example: {html: "<p>Text</p>"}
    TimeZone: {type: string, description: "The zone in which staff see times, such as Europe/Berlin."}
    Clock:
      type: object
      required: [now]
      properties:
        now: {type: string, format: date-time}

    # Accounts

    Email: {type: string, description: Compared without regard to case or outer spaces.}
    Password: {type: string, format: password}
    NewPassword: {type: string, format: password, minLength: 8, maxLength: 256, description: "From a browser, which sends `Origin`, the commonest passwords are refused."}
    Code: {type: string, description: "With two-step sign-in, a TOTP or recovery code. Each works once. Case, spaces and dashes do not matter."}
    LinkToken: {type: string, description: "What follows `#` in a mailed link. It works once. A used or expired one is `invalid_request`."}
    Language: {type: string, maxLength: 8, description: "One of the shop's languages, such as `en` or `zh`. Any other is refused with `not_one_of`, which lists them.", example: en}
    Role: {type: string, enum: [shopper, read_only, manager, owner, checkout]}
    StaffRole: {type: string, enum: [read_only, manager, owner]}
    TokenRole: {type: string, enum: [read_only, manager, owner, checkout]}
    NewAccount:
      type: object
      required: [email, password]
      properties:
        email: {$ref: "#/components/schemas/Email"}
        password: {$ref: "#/components/schemas/NewPassword"}
        language: {$ref: "#/components/schemas/Language"}
        code: {type: string, description: "The six digits in the mail, after a 202. A wrong or expired one is `invalid_request`."}
      example: {email: ada@example.com, password: a long walk to the shop}
    Credentials:
      type: object
      required: [email, password]
      properties:
        email: {$ref: "#/components/schemas/Email"}
        password: {$ref: "#/components/schemas/Password"}
        code: {$ref: "#/components/schemas/Code"}
      example: {email: ada@example.com, password: a long walk to the shop}
    Proof:
      type: object
      required: [password]
      properties:
        password: {$ref: "#/components/schemas/Password"}
        code: {$ref: "#/components/schemas/Code"}
    DeletionProof:
      type: object
      properties:
        password: {$ref: "#/components/schemas/Password"}
        code: {$ref: "#/components/schemas/Code"}
        token: {type: string, description: "For an `external` account, an unused token such as `POST /sessions/exchange` takes."}
      example: {password: correct horse battery}
    IdentityToken:
      type: object
      required: [token]
      properties:
        token:
          type: string
          description: >-
            A JWT with `iss`, `aud`, `sub`, a `jti` that works once, and an `exp` at most 10 minutes ahead. It may have
            `email`, `email_verified`, `account_created_at` in seconds since 1970, and `locale`.
          example: eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiI0MiJ9.c2lnbmF0dXJl
    AccountEdit:
      type: object
      required: [language]
      properties:
        language: {$ref: "#/components/schemas/Language"}
    PasswordChange:
      type: object
      required: [password, new_password]
      properties:
        password: {$ref: "#/components/schemas/Password"}
        code: {$ref: "#/components/schemas/Code"}
        new_password: {$ref: "#/components/schemas/NewPassword"}
    Confirmation:
      type: object
      required: [token]
      properties:
        token: {$ref: "#/components/schemas/LinkToken"}
    ResetRequest:
      type: object
      required: [email]
      properties:
        email: {$ref: "#/components/schemas/Email"}
    Reset:
      type: object
      required: [token, password]
      properties:
        token: {$ref: "#/components/schemas/LinkToken"}
        password: {$ref: "#/components/schemas/NewPassword"}
    Acceptance:
      type: object
      required: [token, password]
      properties:
        token: {$ref: "#/components/schemas/LinkToken"}
        password: {$ref: "#/components/schemas/Password"}
        code: {$ref: "#/components/schemas/Code"}
    User:
      type: object
      required: [id, email, name, kind, role, language, email_verified, two_step, blocked, created_at]
      properties:
        id: {type: string}
        email: {type: string, nullable: true, description: "Null for an API token, a test shopper, or an `external` account whose tokens have given none."}
        name: {type: string, description: What an API token is for. Otherwise empty.}
        kind: {type: string, enum: [person, token, test, external], description: An `external` account signs in at the merchant's own site.}
        issuer: {type: string, description: The `iss` of an `external` account's tokens.}
        subject: {type: string, description: "The merchant's own id for an `external` account, which is its tokens' `sub`."}
        account_created_at: {type: string, format: date-time, description: "When the merchant's site made an `external` account, if a token has said so."}
        role: {$ref: "#/components/schemas/Role"}
        language: {$ref: "#/components/schemas/Language"}
        email_verified: {type: boolean}
        two_step: {type: boolean}
        blocked: {type: boolean}
        created_at: {type: string, format: date-time}
        maker:
          type: object
          description: Who made an API token. Only the list of tokens has it.
          required: [kind]
          properties:
            kind: {type: string, enum: [person, token, command_line, unknown], description: Release 1's tokens are `unknown`.}
            id: {type: string}
            name: {type: string, description: A person's email or a token's name.}
      example:
        id: "41"
        email: ada@example.com
        name: ""
        kind: person
        role: shopper
        language: en
        email_verified: true
        two_step: false
        blocked: false
        created_at: "2027-02-10T09:30:00Z"
    UserList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/User"}}
        next: {$ref: "#/components/schemas/Cursor"}
    ListedSession:
      type: object
      required: [id, agent, created_at, expires_at, current]
      properties:
        id: {type: string}
        agent: {type: string, description: The `User-Agent` that signed in.}
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        current: {type: boolean, description: The session that is asking.}
    SessionList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/ListedSession"}}
        next: {$ref: "#/components/schemas/Cursor"}
    AccountExport:
      type: object
      required: [account, sessions, orders, entries, waitlists, access_codes, links, unsent_mails, notes, actions]
      properties:
        account: {$ref: "#/components/schemas/User"}
        sessions: {type: array, items: {$ref: "#/components/schemas/ListedSession"}}
        orders: {type: array, items: {$ref: "#/components/schemas/Order"}}
        entries:
          type: array
          description: In waiting rooms and draws. The number is the order of joining.
          items:
            type: object
            properties: {sale_id: {type: string}, variant_id: {type: string}, number: {type: integer}, wishes: {$ref: "#/components/schemas/Wishes"}}
        waitlists:
          type: array
          description: Places on waitlists.
          items: {type: object, properties: {sale_id: {type: string}, variant_id: {type: string}, number: {type: integer}}}
        access_codes:
          type: array
          description: The single-use codes that were used.
          items: {type: object, properties: {sale_id: {type: string}, code: {type: string}}}
        links:
          type: array
          description: The mailed links that are stored.
          items: {type: object, properties: {purpose: {type: string}, email: {type: string}, created_at: {type: string, format: date-time}}}
        notes:
          type: array
          description: What staff have written about the orders.
          items: {type: object, properties: {order_id: {type: string}, text: {type: string}, created_at: {type: string, format: date-time}}}
        saved_address: {type: object, nullable: true, allOf: [{$ref: "#/components/schemas/Address"}]}
        unsent_mails:
          type: array
          description: The mails that wait.
          items: {type: object, properties: {recipient: {type: string}, subject: {type: string}, created_at: {type: string, format: date-time}}}
        actions:
          type: array
          description: Changes made as staff.
          items: {type: object, properties: {method: {type: string}, path: {type: string}, at: {type: string, format: date-time}}}
    EmailChange:
      type: object
      required: [pending]
      properties:
        pending: {type: string, nullable: true, description: "The new address, or null if no change waits."}
    LinkPreview:
      type: object
      required: [purpose, email]
      properties:
        purpose: {type: string, enum: [confirm-email, confirmed, reset-password, invitation], description: "`confirmed` is a confirmation link that has been used."}
        email: {type: string, description: Where the link was sent.}
        role: {$ref: "#/components/schemas/StaffRole"}
        account: {type: string, description: "The email of the account that the link acts on, if there is one. It is masked if it differs from `email`."}
    Enrolment:
      type: object
      required: [secret, uri, qr]
      properties:
        secret: {type: string, description: In Base32.}
        uri: {type: string, pattern: "^otpauth://totp/"}
        qr: {type: string, pattern: "^data:image/png;base64,", description: The URI as a QR code.}
    EnrolmentCode:
      type: object
      required: [code]
      properties:
        code: {type: string, description: The six digits that the app shows.}
    RecoveryCodes:
      type: object
      required: [recovery_codes]
      properties:
        recovery_codes: {type: array, minItems: 20, maxItems: 20, uniqueItems: true, items: {type: string, example: abcd-efgh-ijkl}}
    Session:
      type: object
      required: [token, expires_at, user]
      properties:
        token: {type: string}
        expires_at: {type: string, format: date-time}
        user: {$ref: "#/components/schemas/User"}

    # Staff

    RoleChange:
      type: object
      required: [role]
      properties:
        role: {$ref: "#/components/schemas/Role"}
    NewToken:
      type: object
      required: [name, role]
      properties:
        name: {type: string, minLength: 1, maxLength: 100}
        role: {$ref: "#/components/schemas/TokenRole"}
      example: {name: Warehouse, role: manager}
    NewInvitation:
      type: object
      required: [email, role]
      properties:
        email: {$ref: "#/components/schemas/Email"}
        role: {$ref: "#/components/schemas/StaffRole"}
    Invitation:
      type: object
      required: [id, email, role, created_at, expires_at]
      properties:
        id: {type: string}
        email: {type: string}
        role: {$ref: "#/components/schemas/StaffRole"}
        created_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        mail_error: {type: string, description: Why the last attempt at its mail failed. Absent if none has.}
    InvitationList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Invitation"}}
        next: {$ref: "#/components/schemas/Cursor"}
    Action:
      type: object
      description: One change, stored in the transaction that made it.
      required: [id, user_id, actor, subject, method, path, body, at]
      properties:
        id: {type: string}
        user_id: {type: string}
        actor: {type: string, description: "The user's email, or the token's name. A deleted account is marked as such."}
        subject: {type: string, description: "The name of what was changed, or empty."}
        method: {type: string}
        path: {type: string}
        body: {type: string, description: The JSON that was sent. Empty where it could hold an address or a secret.}
        at: {type: string, format: date-time}
    ActionList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Action"}}
        next: {$ref: "#/components/schemas/Cursor"}

    # Products

    Product:
      type: object
      required: [id, handle, title, description, pictures, archived, created_at, variants]
      properties:
        id: {type: string}
        handle: {type: string, description: "The key by which an import knows it. Unless a file gave it, it was made from the first title."}
        title: {type: string}
        description: {type: string, description: Plain text.}
        pictures: {$ref: "#/components/schemas/Pictures"}
        archived: {type: boolean}
        created_at: {type: string, format: date-time}
        variants: {type: array, items: {$ref: "#/components/schemas/Variant"}}
      example:
        id: "7"
        handle: kettle
        title: Kettle
        description: Boils a litre in two minutes.
        pictures: []
        archived: false
        created_at: "2027-02-20T10:00:00Z"
        variants: [{id: "8", product_id: "7", sku: K-1, name: Steel, options: [{name: Finish, value: Steel}], picture: "", price: 5000, stock: 1200, archived: false}]
    ProductList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Product"}}
        next: {$ref: "#/components/schemas/Cursor"}
    NewProduct:
      type: object
      required: [title, variants]
      properties:
        title: {type: string, minLength: 1}
        description: {type: string, description: Plain text.}
        variants: {type: array, minItems: 1, items: {$ref: "#/components/schemas/NewVariant"}}
      example:
        title: Kettle
        description: Boils a litre in two minutes.
        variants: [{sku: K-1, name: Steel, options: [{name: Finish, value: Steel}], picture: "", price: 5000, stock: 1200}]
    Expected:
      type: object
      additionalProperties: true
      description: >-
        Fields of this request, with the values that you last read. If one now has a value that is neither this nor the
        one that you send, nothing is saved, and the reason is `edit_conflict`.

    ProductEdit:
      type: object
      properties:
        variant_options:
          description: Replaces the options of several variants at once, which is how an option is renamed, added or removed.
          type: array
          items:
            type: object
            required: [variant_id, options]
            properties:
              variant_id: {type: string}
              options: {$ref: "#/components/schemas/Options"}
        title: {type: string, minLength: 1}
        description: {type: string}
        pictures: {type: array, maxItems: 20, items: {type: string}, description: "The whole list: pictures that it has, or https addresses."}
        archived: {type: boolean}
        expected: {$ref: "#/components/schemas/Expected"}
      example: {title: Steel kettle}
    Columns:
      type: array
      description: The first 500 columns of an imported file, in order.
      items:
        type: object
        required: [name, example, meaning]
        properties:
          name: {type: string}
          example: {type: string, description: The start of its first filled cell.}
          meaning:
            type: string
            description: >-
              What it is read as: handle, title, description, variant, sku, price, stock or pictures; Shopify's status; or
              WooCommerce's id, type, parent or summary. Empty if it is left out.
          suggestion: {type: string, description: "What a column that is left out seems to hold: stock or pictures."}
    Import:
      type: object
      required: [format, dry_run, products, variants, stock, new_products, new_variants, changed_products, changed_variants, skipped, notices, differences, sample]
      properties:
        format: {type: string, enum: [shopify, woocommerce, etsy, seckill, other]}
        columns: {$ref: "#/components/schemas/Columns"}
        dry_run: {type: boolean}
        products: {type: integer, description: "With `variants` and `stock`, the totals accepted from the file."}
        variants: {type: integer}
        stock: {type: integer}
        new_products: {type: integer}
        new_variants: {type: integer}
        changed_products: {type: integer}
        changed_variants: {type: integer}
        skipped: {$ref: "#/components/schemas/Notes"}
        notices: {$ref: "#/components/schemas/Notes"}
        differences: {$ref: "#/components/schemas/Notes"}
        sample:
          type: array
          description: The first 20 products.
          items:
            type: object
            required: [title, variants, stock, price, picture, new]
            properties:
              title: {type: string}
              variants: {type: integer}
              stock: {type: integer}
              price: {$ref: "#/components/schemas/Money"}
              picture: {type: string}
              new: {type: boolean}
    PastPictureList:
      type: object
      required: [data, next]
      properties:
        data:
          type: array
          items:
            type: object
            required: [name, address]
            properties:
              name: {type: string}
              address: {type: string}
        next: {$ref: "#/components/schemas/Cursor"}
    Notes:
      type: array
      description: Remarks on a file's rows, which are numbered as a spreadsheet shows them.
      items:
        type: object
        required: [rows, column, message, reason]
        properties:
          rows: {type: array, items: {type: integer}}
          more_rows: {type: integer, description: How many further rows a long list leaves out.}
          column: {type: string}
          message: {type: string, description: English that may change.}
          reason: {type: string, description: "Stable, and listed with the reasons of refusals."}
          params: {type: object, additionalProperties: true, description: "The values in the message. A difference that is not applied, as its product is in a sale, also has `in_sale`."}
    Variant:
      type: object
      required: [id, product_id, sku, name, options, picture, price, stock, archived]
      properties:
        id: {type: string}
        product_id: {type: string}
        sku: {type: string, nullable: true}
        name: {type: string}
        options: {$ref: "#/components/schemas/Options"}
        picture: {$ref: "#/components/schemas/VariantPicture"}
        price: {$ref: "#/components/schemas/Money"}
        stock: {type: integer, minimum: 0, description: The units that are in no sale.}
        archived: {type: boolean}
    Options:
      description: >-
        Up to three, and empty for a plain variant. Those of a product's variants that have options and are not archived
        have the same names in the same order, and no two have the same values.
      type: array
      items:
        type: object
        required: [name, value]
        properties:
          name: {type: string}
          value: {type: string}
      example: [{name: Colour, value: Red}, {name: Size, value: M}]

    VariantPicture: {type: string, description: "One of the product's `pictures`, or empty."}

    ItemPreview:
      type: object
      required: [products, items, errors]
      properties:
        products: {description: "Those of the items, each once.", type: array, items: {$ref: "#/components/schemas/Product"}}
        items:
          description: The rows that have no fault.
          type: array
          items:
            type: object
            required: [product_id, variant_id, price, stock]
            properties:
              product_id: {type: string}
              variant_id: {type: string}
              price: {$ref: "#/components/schemas/Money"}
              stock: {$ref: "#/components/schemas/Units"}
        errors: {$ref: "#/components/schemas/Notes"}
      example:
        products: []
        items: []
        errors: [{rows: [1], column: SKU, message: No variant has the SKU "K-9"., reason: sku_unknown, params: {sku: K-9}}]

    NewVariant:
      type: object
      properties:
        sku: {type: string, description: Unique in the shop.}
        name: {type: string, description: "By default its options' values, as in `Red / M`."}
        options: {$ref: "#/components/schemas/Options"}
        picture: {$ref: "#/components/schemas/VariantPicture"}
        price: {$ref: "#/components/schemas/Money"}
        free: {$ref: "#/components/schemas/Free"}
        stock: {$ref: "#/components/schemas/Units"}
      example: {sku: K-2, name: Copper, price: 6000, stock: 300}
    VariantEdit:
      type: object
      properties:
        sku: {type: string, nullable: true, x-omitempty: true, description: "An empty one removes the SKU, and null keeps it."}
        name: {type: string}
        options: {$ref: "#/components/schemas/Options"}
        picture: {$ref: "#/components/schemas/VariantPicture"}
        price: {$ref: "#/components/schemas/Money"}
        free: {$ref: "#/components/schemas/Free"}
        archived: {type: boolean}
        expected: {$ref: "#/components/schemas/Expected"}
      example: {price: 4500}
    Adjustment:
      type: object
      required: [id, variant_id, delta, created_at]
      properties:
        id: {type: string}
        sale_id: {type: string, description: Absent when only the variant's own stock changed.}
        variant_id: {type: string}
        delta: {type: integer}
        created_at: {type: string, format: date-time}
    NewVariantAdjustment:
      type: object
      required: [delta]
      properties:
        delta: {type: integer, description: Units to add; negative to take away. Not zero.}
      example: {delta: 200}
    NewSaleAdjustment:
      type: object
      required: [variant_id, delta]
      properties:
        variant_id: {type: string}
        delta: {type: integer, description: Units to add to the sale; negative to take out. Not zero.}
      example: {variant_id: "8", delta: 100}

    # Sales

    Sale:
      type: object
      required: [
        id, title, notice, product_id, product, products, state, mode, gates, starts_at, ends_at, currency,
        max_quantity, max_orders, hold_seconds, shipping_fee,
        one_per_address, ship_countries, payment_methods, chosen_payment_methods, time_zone, draft, captcha, code_required, require_verified_email,
        accounts_before, admit_per_second, waitlist, drawn_at, paused, archived, closed_at, items, max_attempts,
        ]
      properties:
        id: {type: string}
        title: {$ref: "#/components/schemas/SaleTitle"}
        notice: {$ref: "#/components/schemas/Notice"}
        product_id: {$ref: "#/components/schemas/Lead"}
        product: {$ref: "#/components/schemas/SaleProduct"}
        products: {type: array, description: "All its products, the lead first.", items: {$ref: "#/components/schemas/ProductSummary"}}
        max_orders: {$ref: "#/components/schemas/MaxOrders"}
        state: {$ref: "#/components/schemas/SaleState"}
        mode: {$ref: "#/components/schemas/Mode"}
        gates: {$ref: "#/components/schemas/Gates"}
        starts_at: {type: string, format: date-time}
        ends_at: {type: string, format: date-time}
        currency: {$ref: "#/components/schemas/Currency"}
        max_quantity: {type: integer, minimum: 1, description: The most units in one order.}
        max_attempts: {type: integer, minimum: 1, description: "How many of a shopper's orders may be cancelled or expire before `attempts_exhausted`."}
        hold_seconds: {type: integer, minimum: 1, description: How long an unpaid order keeps its units.}
        shipping_fee: {$ref: "#/components/schemas/ShippingFee"}
        ship_countries: {$ref: "#/components/schemas/Countries"}
        one_per_address: {$ref: "#/components/schemas/OnePerAddress"}
        payment_methods: {type: array, description: The ways to pay that it offers now., items: {$ref: "#/components/schemas/Method"}}
        on_hold: {type: boolean, description: "Present while the whole shop is on hold after a restore, when its state is `paused`."}
        chosen_payment_methods: {$ref: "#/components/schemas/ChosenMethods"}
        time_zone: {$ref: "#/components/schemas/TimeZone"}
        draft: {$ref: "#/components/schemas/Draft"}
        captcha: {type: boolean}
        code_required: {$ref: "#/components/schemas/CodeRequired"}
        require_verified_email: {$ref: "#/components/schemas/RequireVerifiedEmail"}
        accounts_before: {$ref: "#/components/schemas/AccountsBefore"}
        admit_per_second: {$ref: "#/components/schemas/AdmitPerSecond"}
        waitlist: {$ref: "#/components/schemas/HasWaitlist"}
        drawn_at: {$ref: "#/components/schemas/DrawnAt"}
        paused: {type: boolean}
        archived: {type: boolean, description: Withdrawn from show.}
        rehearsal: {type: boolean, description: Present on the sale of a rehearsal while it runs.}
        closed_at: {type: string, format: date-time, nullable: true, description: When the units left went back to the variants.}
        items: {type: array, items: {$ref: "#/components/schemas/Item"}}
      example:
        id: "12"
        product_id: "7"
        product: {id: "7", title: Kettle, description: Boils a litre in two minutes., pictures: []}
        products: [{id: "7", handle: kettle, title: Kettle, pictures: []}]
        title: ""
        notice: ""
        max_orders: 1
        state: open
        mode: first_come
        gates: [captcha]
        starts_at: "2027-03-01T11:00:00Z"
        ends_at: "2027-03-01T12:00:00Z"
        time_zone: Europe/Berlin
        currency: USD
        max_quantity: 1
        max_attempts: 3
        hold_seconds: 900
        shipping_fee: 0
        ship_countries: []
        one_per_address: false
        payment_methods: [stripe]
        chosen_payment_methods: []
        captcha: true
        code_required: false
        require_verified_email: false
        accounts_before: null
        admit_per_second: 0
        waitlist: false
        draft: false
        paused: false
        archived: false
        drawn_at: null
        closed_at: null
        items: [{variant_id: "8", product_id: "7", sku: K-1, name: Steel, options: [{name: Finish, value: Steel}], picture: "", price: 1999, list_price: 5000, stock: 657, allotted: 1000, given_back: 0, waiting: 0}]
    SaleTitle: {type: string, maxLength: 255, description: Empty for a sale that goes by its lead product's title.}
    Notice: {type: string, maxLength: 500, description: "Plain text that everyone on the sale's page sees, or empty."}
    Lead: {type: string, description: "The lead product, whose picture heads the sale and its link previews. By default it is the first item's."}
    MaxOrders:
      type: integer
      minimum: 1
      maximum: 200
      description: "The most live orders of one shopper, each for another product: 1 by default. It is fixed from the first order on."
    ProductSummary:
      type: object
      required: [id, handle, title, pictures]
      properties:
        id: {type: string}
        handle: {type: string}
        title: {type: string}
        pictures: {$ref: "#/components/schemas/Pictures"}
    OwnEntryList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/OwnEntry"}}
        next: {$ref: "#/components/schemas/Cursor"}
    OwnEntry:
      type: object
      required: [sale_id, title, pictures, kind, status, starts_at, ends_at]
      properties:
        sale_id: {type: string}
        title: {type: string, description: "The sale's own, or else its lead product's."}
        pictures: {$ref: "#/components/schemas/Pictures"}
        kind: {type: string, enum: [draw, waiting_room, waitlist]}
        status:
          type: string
          enum: [entered, drawing, won, in_reserve, lost, called_off, waiting, admitted, ordered, ended]
          description: >-
            A draw's entry is `entered`, `drawing`, and then `won`, `called_off`, or `in_reserve` for units that come
            back until it is `lost`. A place in a waiting room is `entered` before the start, `waiting`, `admitted`,
            and then `ordered` or `ended`. One on a waitlist is `waiting` or `ended`.
        starts_at: {type: string, format: date-time}
        ends_at: {type: string, format: date-time}
        variant_id: {type: string, description: What was entered or is waited for. Absent in a waiting room.}
        product_title: {type: string}
        variant_name: {type: string}
        ahead: {type: integer, minimum: 0, description: "Those before the caller, while the status is `waiting`."}
        order_id: {type: string, description: The caller's latest order in the sale.}
    FrontPage:
      type: object
      required: [currency, tabs, sections]
      properties:
        currency: {$ref: "#/components/schemas/Currency"}
        tabs: {type: array, items: {$ref: "#/components/schemas/FrontTab"}, description: "Those that have sales, in the order to show them."}
        sections: {type: array, items: {$ref: "#/components/schemas/FrontSection"}}
    FrontTab:
      type: object
      required: [id, starts_at]
      properties:
        id: {type: string, description: "`open`, a number for each of the next 12 slots, `later` for the rest, or `ended` for the last week."}
        starts_at: {type: string, format: date-time, nullable: true, description: When a slot's sales start. Null for the other tabs.}
    FrontSection:
      type: object
      required: [tab, page, pages, sales]
      properties:
        tab: {$ref: "#/components/schemas/FrontTab"}
        page: {type: integer}
        pages: {type: integer}
        sales: {type: array, items: {$ref: "#/components/schemas/FrontSale"}}
    FrontSale:
      type: object
      required: [id, title, state, mode, starts_at, ends_at, waitlist, paused, drawn_at, closed_at, product_count, products]
      properties:
        id: {type: string}
        title: {type: string, description: "The sale's own, or else its lead product's."}
        state: {$ref: "#/components/schemas/SaleState"}
        mode: {$ref: "#/components/schemas/Mode"}
        starts_at: {type: string, format: date-time}
        ends_at: {type: string, format: date-time}
        waitlist: {$ref: "#/components/schemas/HasWaitlist"}
        paused: {type: boolean}
        drawn_at: {$ref: "#/components/schemas/DrawnAt"}
        closed_at: {type: string, format: date-time, nullable: true}
        product_count: {type: integer, description: How many products the whole sale has.}
        products: {type: array, items: {$ref: "#/components/schemas/FrontProduct"}, description: Those that fall on this page.}
    FrontProduct:
      type: object
      required: [id, title, picture, price, list_price, highest_price, stock, allotted]
      properties:
        id: {type: string}
        title: {type: string}
        picture: {type: string, description: "The address of its main picture, or empty."}
        price: {type: integer, format: int64, description: "That of its cheapest item, in minor units."}
        list_price: {type: integer, format: int64, description: That item's usual price.}
        highest_price: {type: integer, format: int64}
        stock: {type: integer, format: int64, description: The units left of all its items.}
        allotted: {type: integer, format: int64}
    SaleState: {type: string, enum: [upcoming, open, paused, sold_out, ended]}
    Gates: {type: array, items: {type: string, enum: [captcha, queue, code]}, description: Buying needs a pass that meets them all.}
    Stock:
      type: object
      description: The part of a `Sale` that changes while it runs.
      required: [id, state, starts_at, ends_at, gates, items]
      properties:
        id: {type: string}
        state: {$ref: "#/components/schemas/SaleState"}
        starts_at: {type: string, format: date-time}
        ends_at: {type: string, format: date-time}
        gates: {$ref: "#/components/schemas/Gates"}
        max_quantity: {type: integer}
        max_orders: {$ref: "#/components/schemas/MaxOrders"}
        notice: {$ref: "#/components/schemas/Notice"}
        partial: {type: boolean, description: "In a stream, present when `items` has only those that changed since the last message."}
        hold_seconds: {type: integer}
        waitlist: {$ref: "#/components/schemas/HasWaitlist"}
        drawn_at: {$ref: "#/components/schemas/DrawnAt"}
        paused: {type: boolean, description: "A paused draw waits, even after its end."}
        closed_at: {type: string, format: date-time, nullable: true, description: When the units left went back to the variants.}
        shipping_fee: {$ref: "#/components/schemas/ShippingFee"}
        items:
          type: array
          items:
            type: object
            required: [variant_id, price, stock, allotted]
            properties:
              variant_id: {type: string}
              price: {$ref: "#/components/schemas/Money"}
              stock: {$ref: "#/components/schemas/Units"}
              allotted: {$ref: "#/components/schemas/Units"}
              waiting: {$ref: "#/components/schemas/Waiting"}
      example:
        id: "12"
        state: open
        starts_at: "2027-03-01T11:00:00Z"
        ends_at: "2027-03-01T12:00:00Z"
        gates: [captcha]
        items: [{variant_id: "8", price: 1999, stock: 657, allotted: 1000, waiting: 0}]
    SaleProduct:
      type: object
      required: [id, title, description, pictures]
      properties:
        id: {type: string}
        handle: {type: string}
        title: {type: string}
        description: {type: string, description: Plain text.}
        pictures: {$ref: "#/components/schemas/Pictures"}
        archived: {type: boolean}
        created_at: {type: string, format: date-time}
    Mode: {type: string, enum: [first_come, queue, draw], description: "How the sale chooses its buyers: `first_come` by default."}
    CodeRequired: {type: boolean, description: Adds the gate `code`.}
    RequireVerifiedEmail: {type: boolean, description: Shoppers who have not confirmed their email are `not_eligible`.}
    AccountsBefore: {type: string, format: date-time, nullable: true, x-omitempty: true, description: "Accounts made since are `not_eligible`. Null for no such rule."}
    AdmitPerSecond: {type: integer, minimum: 0, maximum: 1000000, description: "How fast a waiting room lets people in: 50 by default. It is 0 in other modes."}
    OnePerAddress: {type: boolean, description: "A second shopper's checkout to the same household gets `address_limit`. Off by default."}
    HasWaitlist: {type: boolean, description: Shoppers may wait for a variant that has sold out. Not in a draw.}
    DrawnAt: {type: string, format: date-time, nullable: true, description: When the draw was made.}
    Waiting: {type: integer, minimum: 0, description: The people in line for the item. Nobody else can buy it while there are any.}
    Item:
      type: object
      required: [variant_id, product_id, sku, name, options, picture, price, list_price, stock, allotted, given_back, waiting]
      properties:
        variant_id: {type: string}
        product_id: {type: string}
        sku: {type: string, nullable: true}
        name: {type: string}
        options: {$ref: "#/components/schemas/Options"}
        picture: {$ref: "#/components/schemas/VariantPicture"}
        price: {$ref: "#/components/schemas/Money"}
        list_price: {$ref: "#/components/schemas/Money"}
        stock: {type: integer, minimum: 0, description: The units left.}
        allotted: {type: integer, minimum: 0, description: The units taken from the variant.}
        given_back: {type: integer, minimum: 0, description: The units returned to the variant.}
        waiting: {$ref: "#/components/schemas/Waiting"}
    SaleList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Sale"}}
        next: {$ref: "#/components/schemas/Cursor"}
    NewSale:
      type: object
      required: [starts_at, ends_at, items]
      properties:
        title: {$ref: "#/components/schemas/SaleTitle"}
        notice: {$ref: "#/components/schemas/Notice"}
        product_id: {$ref: "#/components/schemas/Lead"}
        max_orders: {$ref: "#/components/schemas/MaxOrders"}
        starts_at: {type: string, format: date-time}
        ends_at: {type: string, format: date-time}
        mode: {$ref: "#/components/schemas/Mode"}
        time_zone: {$ref: "#/components/schemas/TimeZone"}
        draft: {$ref: "#/components/schemas/Draft"}
        captcha: {type: boolean, description: "True by default, except in a draw."}
        code_required: {$ref: "#/components/schemas/CodeRequired"}
        require_verified_email: {$ref: "#/components/schemas/RequireVerifiedEmail"}
        accounts_before: {$ref: "#/components/schemas/AccountsBefore"}
        admit_per_second: {$ref: "#/components/schemas/AdmitPerSecond"}
        waitlist: {$ref: "#/components/schemas/HasWaitlist"}
        beacon: {type: string, description: "Names a public random value that a draw will mix in. The shop fetches `drand` by itself, and staff type the value of any other."}
        max_quantity: {type: integer, minimum: 1, description: "The most units in one order: 1 by default."}
        hold_seconds: {type: integer, minimum: 1, description: "900 by default, and 86400 in a draw."}
        shipping_fee: {$ref: "#/components/schemas/ShippingFee"}
        ship_countries: {$ref: "#/components/schemas/Countries"}
        one_per_address: {$ref: "#/components/schemas/OnePerAddress"}
        payment_methods: {$ref: "#/components/schemas/ChosenMethods"}
        items: {type: array, minItems: 1, maxItems: 2000, description: Variants of up to 200 products., items: {$ref: "#/components/schemas/NewSaleItem"}}
      example:
        product_id: "7"
        starts_at: "2027-03-01T12:00:00+01:00"
        ends_at: "2027-03-01T13:00:00+01:00"
        items: [{variant_id: "8", price: 1999, stock: 1000}]
    Demand:
      type: object
      required: [wishers, items]
      properties:
        wishers: {type: integer, description: People who have a wish.}
        items:
          type: array
          items:
            type: object
            required: [variant_id, allotted, first, all]
            properties:
              variant_id: {type: string}
              allotted: {$ref: "#/components/schemas/Units"}
              first: {type: integer, description: People whose first wish it is.}
              all: {type: integer, description: People who have it among their wishes.}
              missed: {type: integer, description: "Those of `first` who have had no order of it. A hold that lapsed counts as an order."}
              got_nothing: {type: integer, description: Those of `missed` who have had no order in the sale.}
    NewCopies:
      type: object
      required: [days, times]
      properties:
        days: {type: array, items: {type: string}, description: "Such as 2027-03-28."}
        times: {type: array, items: {type: string}, description: "Such as 09:30. A copy starts at each of them on each day."}
        time_zone: {$ref: "#/components/schemas/TimeZone"}
        seconds: {type: integer, description: "Each copy's length, by default the original's. Whole days count on the calendar."}
        if_skipped: {type: string, enum: [later, leave_out], description: "Needed only if the clocks skip one of the times."}
        if_repeated: {type: string, enum: [first, second], description: "Needed only if one of the times happens twice."}
        draft: {$ref: "#/components/schemas/Draft"}
      example: {days: ["2099-03-01", "2099-03-02"], times: ["10:00", "20:00"]}
    Copies:
      type: object
      required: [time_zone, copies, left_out, stock]
      properties:
        time_zone: {type: string}
        copies:
          type: array
          items:
            type: object
            required: [starts_at, ends_at]
            properties:
              id: {type: string, description: "The new sale's. A preview has none."}
              starts_at: {type: string, format: date-time}
              ends_at: {type: string, format: date-time}
        left_out:
          type: array
          items:
            type: object
            required: [local, cause]
            properties:
              local: {type: string}
              cause: {type: string, enum: [passed, skipped, taken], description: "A time is taken if the original or another copy starts then."}
        stock:
          type: array
          items:
            type: object
            required: [variant_id, needed, in_stock, archived]
            properties:
              variant_id: {type: string}
              needed: {$ref: "#/components/schemas/Units"}
              in_stock: {type: integer, description: Before the copies take theirs.}
              archived: {type: boolean, description: An archived variant is left out of the copies.}
    NewSaleItem:
      type: object
      required: [variant_id, stock]
      properties:
        variant_id: {type: string}
        price: {$ref: "#/components/schemas/Money"}
        free: {$ref: "#/components/schemas/Free"}
        stock: {$ref: "#/components/schemas/Units"}
      example: {variant_id: "8", price: 1999, stock: 100}
    Draft: {type: boolean, description: "A draft holds its units, but only staff see it. Once published, a sale stays so."}
    ReadingList:
      type: object
      required: [data, next]
      properties:
        next: {type: string, nullable: true}
        data:
          type: array
          items:
            type: object
            required: [at, offset, abbreviation]
            properties:
              at: {type: string, format: date-time}
              offset: {type: string, example: "+02:00"}
              abbreviation: {type: string, example: CEST}
    Live:
      type: object
      required: [sale, products, step_seconds, points, totals, joined, admitted]
      properties:
        products:
          type: array
          description: The stock of each product, with the lead first. The report has their orders and money.
          items:
            type: object
            required: [product_id, allotted, left, waiting]
            properties:
              product_id: {type: string}
              allotted: {$ref: "#/components/schemas/Units"}
              left: {$ref: "#/components/schemas/Units"}
              waiting: {type: integer, minimum: 0, description: "Those on its waitlist, or next in rank in a draw."}
        sale: {$ref: "#/components/schemas/Sale"}
        step_seconds: {type: integer, minimum: 1}
        points:
          type: array
          description: 60 steps that end now, oldest first.
          items:
            type: object
            required: [at, units_left, stock, outcomes]
            properties:
              at: {type: string, format: date-time}
              units_left: {type: integer, description: The sale's stock at the end of the step.}
              stock: {type: integer, nullable: true, description: "The fewest units left, or null if nobody pressed Buy."}
              outcomes: {$ref: "#/components/schemas/Outcomes"}
        totals: {$ref: "#/components/schemas/Outcomes"}
        joined: {type: integer, description: People in the waiting room or the draw.}
        admitted: {type: integer}
    Outcomes:
      type: object
      description: "Presses of Buy on all instances, a second or two behind: `placed`, `replayed`, or the code of a refusal."
      additionalProperties: {type: integer}
    SaleEdit:
      type: object
      properties:
        title: {$ref: "#/components/schemas/SaleTitle"}
        notice: {$ref: "#/components/schemas/Notice"}
        product_id: {$ref: "#/components/schemas/Lead"}
        max_orders: {$ref: "#/components/schemas/MaxOrders"}
        starts_at: {type: string, format: date-time}
        ends_at: {type: string, format: date-time}
        time_zone: {$ref: "#/components/schemas/TimeZone"}
        draft: {$ref: "#/components/schemas/Draft"}
        captcha: {type: boolean}
        code_required: {$ref: "#/components/schemas/CodeRequired"}
        require_verified_email: {$ref: "#/components/schemas/RequireVerifiedEmail"}
        accounts_before:
          type: string
          format: date-time
          nullable: true
          description: Accounts made since are `not_eligible`. Null lifts the rule, and leaving the field out keeps it.
          # A Go pointer cannot tell null from absent, and this type can.
          x-go-type: nullable.Nullable[time.Time]
          x-go-type-import: {path: github.com/oapi-codegen/nullable}
          x-go-type-skip-optional-pointer: true
          x-omitempty: true
        admit_per_second: {$ref: "#/components/schemas/AdmitPerSecond"}
        waitlist: {$ref: "#/components/schemas/HasWaitlist"}
        max_quantity: {type: integer, minimum: 1}
        hold_seconds: {type: integer, minimum: 1}
        shipping_fee: {$ref: "#/components/schemas/ShippingFee"}
        ship_countries: {$ref: "#/components/schemas/Countries"}
        one_per_address: {$ref: "#/components/schemas/OnePerAddress"}
        payment_methods: {$ref: "#/components/schemas/ChosenMethods"}
        items:
          type: array
          description: New prices for items of the sale. Orders already placed keep theirs.
          items: {$ref: "#/components/schemas/SaleItemEdit"}
        expected: {$ref: "#/components/schemas/Expected"}
      example: {max_quantity: 2}
    SaleItemEdit:
      type: object
      required: [variant_id]
      properties:
        variant_id: {type: string}
        price: {$ref: "#/components/schemas/Money"}
        free: {$ref: "#/components/schemas/Free"}

    # Gates

    NewCaptcha:
      type: object
      properties:
        kind: {type: string, enum: [image, audio], description: An image by default.}
        language: {type: string, enum: [en, zh, ja, de, ru], description: "The language of the audio: `en` by default."}
        pass: {type: string, description: A presale's pass gets a captcha before the start.}
      example: {kind: image}
    Captcha:
      type: object
      description: Digits to read or to hear. It has either `image` or `audio`.
      required: [id, expires_at]
      properties:
        id: {type: string}
        image: {type: string, pattern: "^data:image/"}
        audio: {type: string, pattern: "^data:audio/"}
        expires_at: {type: string, format: date-time}
      example: {id: hV3kP0aXq9, image: "data:image/png;base64,iVBORw0KGgo", expires_at: "2027-03-01T11:03:02Z"}
    NewPass:
      type: object
      properties:
        captcha_id: {type: string}
        captcha_answer: {type: string, description: Outer spaces and full-width digits are accepted.}
        code: {type: string, description: "An access code. Case, spaces and dashes do not matter."}
        pass: {type: string, description: "An earlier pass, whose gates and opening carry over."}
      example: {captcha_id: hV3kP0aXq9, captcha_answer: "40718"}
    Pass:
      type: object
      required: [pass, expires_at, opens_at, gates]
      properties:
        pass: {type: string}
        expires_at: {type: string, format: date-time}
        opens_at: {$ref: "#/components/schemas/OpensAt"}
        gates: {$ref: "#/components/schemas/Gates"}
      example: {pass: Zt7wLm2Rc5, expires_at: "2027-03-01T11:10:08Z", opens_at: null, gates: [captcha]}
    OpensAt: {type: string, format: date-time, nullable: true, x-omitempty: true, description: "When its holder may start to buy, in a presale."}
    AccessCode:
      type: object
      required: [id, code, single_use, opens_at]
      properties:
        id: {type: string}
        code: {type: string}
        single_use: {type: boolean}
        opens_at: {$ref: "#/components/schemas/OpensAt"}
        used_by: {type: string, description: The shopper who took a single-use code.}
        used_by_email: {type: string, description: "That shopper's email, unless the account has been deleted."}
    AccessCodeList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/AccessCode"}}
        next: {$ref: "#/components/schemas/Cursor"}
    NewAccessCodes:
      type: object
      properties:
        count: {type: integer, minimum: 1, maximum: 10000, description: How many to make at random.}
        code: {type: string, description: "One of your own, in place of a count."}
        single_use: {type: boolean, description: "By default true for random codes, and false for your own."}
        opens_at: {$ref: "#/components/schemas/OpensAt"}
      example: {count: 100}

    # Fair drops

    Wishes: {type: array, maxItems: 5, items: {type: string}, description: "Variant ids, the most wanted first."}
    NewPlace:
      type: object
      description: Without `wishes`, the caller keeps those that they have. An empty list drops them.
      properties:
        wishes: {$ref: "#/components/schemas/Wishes"}
        pass: {type: string, description: "Needed with the first wishes, if the sale has a captcha or needs a code."}
      example: {wishes: ["8", "9"]}
    Standing:
      type: object
      description: Once the caller is let in, it has the fields of a `Pass` too.
      required: [place, ahead, joined, wait_seconds, stock]
      properties:
        place: {type: integer, minimum: 1, nullable: true, description: Null before the start.}
        ahead: {type: integer, minimum: 0, nullable: true, description: Those before the caller who are still waiting.}
        joined: {type: integer, minimum: 1}
        wait_seconds: {type: integer, minimum: 0, nullable: true, description: The wait at the present rate. Null while nobody is let in.}
        stock: {type: string, enum: [available, held, gone], description: It is `held` when only unpaid orders could bring units back.}
        wishes: {$ref: "#/components/schemas/Wishes"}
        outcome:
          type: string
          enum: [held, waitlisted, gone]
          description: What came of the caller's wishes, once their turn is over. Their pass then meets every gate.
        order_id: {type: string, description: "With `held`, the order."}
        pass: {type: string}
        expires_at: {type: string, format: date-time}
        opens_at: {$ref: "#/components/schemas/OpensAt"}
        gates: {$ref: "#/components/schemas/Gates"}
    NewClaim:
      type: object
      properties:
        variant_id: {type: string, description: Optional when the sale has one item.}
        pass: {type: string, description: Needed when the sale has gates.}
      example: {variant_id: "8"}
    WaitlistPlace:
      type: object
      required: [variant_id, ahead]
      properties:
        variant_id: {type: string}
        ahead: {type: integer, minimum: 0}
    Ticket:
      type: object
      required: [entry, variant_id]
      properties:
        entry: {type: string, description: The pseudonym under which the proof lists the entry.}
        variant_id: {type: string}
    Draw:
      type: object
      required: [sale_id, commitment, secret, beacon, beacon_value, entries_hash, entries, drawn_at]
      properties:
        sale_id: {type: string}
        commitment: {type: string, description: The SHA-256 of the secret.}
        secret: {type: string, description: Empty until the draw is made.}
        beacon: {type: string, description: "Names the public random value, if there is one."}
        beacon_value: {type: string}
        entries_hash: {type: string, description: Empty until entries close.}
        units: {type: array, items: {$ref: "#/components/schemas/Prize"}, description: "Published with `entries_hash`, and frozen from then on."}
        drand: {$ref: "#/components/schemas/DrandRound"}
        entries: {type: integer, minimum: 0}
        drawn_at: {$ref: "#/components/schemas/DrawnAt"}
    DrawProof:
      type: object
      required: [sale_id, commitment, secret, beacon, beacon_value, entries_hash, units, entries]
      properties:
        sale_id: {type: string}
        commitment: {type: string}
        secret: {type: string}
        beacon: {type: string}
        beacon_value: {type: string}
        entries_hash: {type: string}
        drand: {$ref: "#/components/schemas/DrandRound"}
        units: {type: array, items: {$ref: "#/components/schemas/Prize"}}
        entries: {type: array, items: {$ref: "#/components/schemas/DrawnTicket"}}
    DrandRound:
      type: object
      description: For the beacon `drand`, the round that was named with `entries_hash`. Its randomness becomes `beacon_value`.
      required: [round, due_at, url, signature, unreachable]
      properties:
        round: {type: integer, format: int64}
        due_at: {type: string, format: date-time}
        url: {type: string, description: Where anybody can read the round once it is due.}
        signature: {type: string, description: Empty until the shop has fetched and verified it.}
        unreachable: {type: boolean, description: "The round is overdue and the shop cannot fetch it, so the draw waits."}
    Prize:
      type: object
      required: [variant_id, units]
      properties:
        variant_id: {type: string}
        units: {$ref: "#/components/schemas/Units"}
    DrawnTicket:
      type: object
      required: [entry, variant_id, won]
      properties:
        entry: {type: string}
        variant_id: {type: string}
        won: {type: boolean, description: Before any hold passed on.}
    BeaconValue:
      type: object
      required: [value]
      properties:
        value: {type: string, minLength: 1, maxLength: 255}

    # Orders

    NewOrder:
      type: object
      properties:
        variant_id: {type: string, description: Optional when the sale has one item.}
        quantity: {type: integer, minimum: 1, description: 1 by default.}
        pass: {type: string, description: Needed when the sale has gates.}
      example: {variant_id: "8", quantity: 1, pass: Zt7wLm2Rc5}
    OrderStatus: {type: string, enum: [held, paid, shipped, expired, cancelled, refund_due, refunded]}
    Order:
      type: object
      description: The answer to buying holds only the required fields. The total is the subtotal plus the shipping fee.
      required: [id, sale_id, user_id, variant_id, quantity, unit_price, subtotal, total, currency, status, test, expires_at, created_at]
      properties:
        id: {type: string}
        live: {type: boolean, description: Whether the order has its units.}
        subject: {type: string, description: "The merchant's own id for the shopper, if the account is theirs."}
        sale_id: {type: string}
        user_id: {type: string}
        variant_id: {type: string}
        quantity: {type: integer, minimum: 1}
        unit_price: {$ref: "#/components/schemas/Money"}
        subtotal: {$ref: "#/components/schemas/Money"}
        total: {$ref: "#/components/schemas/Money"}
        currency: {$ref: "#/components/schemas/Currency"}
        status: {$ref: "#/components/schemas/OrderStatus"}
        test: {type: boolean, description: "A test shopper placed it, or a test payment bought it. Send no goods for it."}
        expires_at: {type: string, format: date-time, description: When the hold runs out.}
        created_at: {type: string, format: date-time}
        confirming:
          type: boolean
          description: The hold's time is up, and it lasts until the provider has said whether its page took money, for at most 10 minutes.
        shipping: {$ref: "#/components/schemas/Money"}
        shipping_waived: {type: integer, format: int64, description: "The part of the fee that checkout took off, as the order joined a parcel."}
        let_through: {type: boolean, description: "Staff have exempted it from `one_per_address`. Absent otherwise."}
        joined_to: {type: string, description: The order whose shipping fee covers this one. Absent if nothing was waived.}
        joined_orders:
          type: array
          description: The held, paid and shipped orders that this one's fee covers. While there are any, a refund keeps the fee by default.
          items: {type: string}
        parcel:
          type: array
          description: >-
            The other orders in its parcel, if there are any. Like `joined_orders`, it comes with reads, lists, checkout and shipping,
            and may be absent from the answers to other changes.
          items: {$ref: "#/components/schemas/ParcelMate"}
        returned: {type: integer, minimum: 0, description: The units that staff have put back on sale.}
        title: {type: string, description: "The product's title when the order was made, as are the variant's name, the SKU and the picture."}
        sku: {type: string}
        variant_name: {type: string}
        picture: {type: string, description: The address of the product's first picture.}
        email: {type: string, description: The email of the shopper's account.}
        address: {type: object, nullable: true, allOf: [{$ref: "#/components/schemas/Address"}]}
        shipment: {type: object, nullable: true, allOf: [{$ref: "#/components/schemas/Shipment"}]}
        payments: {type: array, items: {$ref: "#/components/schemas/Payment"}}
        refunds: {type: array, items: {$ref: "#/components/schemas/Refund"}}
        disputes: {type: array, items: {$ref: "#/components/schemas/PaymentDispute"}}
        refund_errors:
          type: object
          description: The provider's reason for each refund that failed, by the refund's id. Only `GET /admin/orders/{id}` gives it.
          additionalProperties: {type: string}
        messages:
          type: array
          description: The reasons that staff gave the shopper, oldest first. Absent if there are none.
          items:
            type: object
            required: [text, created_at]
            properties:
              text: {type: string}
              created_at: {type: string, format: date-time}
      example:
        id: S12N345
        sale_id: "12"
        user_id: "41"
        variant_id: "8"
        quantity: 1
        unit_price: 1999
        subtotal: 1999
        total: 1999
        currency: USD
        status: held
        test: false
        created_at: "2027-03-01T11:00:09Z"
        expires_at: "2027-03-01T11:15:09Z"
    OrderList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Order"}}
        next: {$ref: "#/components/schemas/Cursor"}
    NewExtension:
      type: object
      required: [seconds]
      properties:
        seconds: {type: integer, minimum: 1, description: How much longer to hold.}
      example: {seconds: 1800}
    Extended:
      type: object
      required: [extended]
      properties:
        extended: {type: integer, minimum: 0}
    Today:
      type: object
      description: The orders that were placed today in the shop's zone, as they stand now, with their money. Tests are left out.
      required: [day, currency, units, orders, paid, refunded, refund_due, owed_for_returns, charged_back, to_ship]
      properties:
        day: {type: string, format: date}
        currency: {$ref: "#/components/schemas/Currency"}
        units:
          type: object
          required: [held, sold]
          properties:
            held: {$ref: "#/components/schemas/Units"}
            sold: {$ref: "#/components/schemas/Units"}
        orders: {$ref: "#/components/schemas/OrderCounts"}
        paid: {$ref: "#/components/schemas/Money"}
        refunded: {$ref: "#/components/schemas/Money"}
        refund_due: {$ref: "#/components/schemas/Money"}
        owed_for_returns: {$ref: "#/components/schemas/Money"}
        charged_back: {$ref: "#/components/schemas/Money"}
        to_ship: {type: integer, minimum: 0, description: "The orders of any day whose status is `paid`, tests included."}
    Report:
      type: object
      description: Test orders and test payments are counted in `test`, and nowhere else.
      required: [sale_id, currency, products, units, orders, paid, refunded, refund_due, owed_for_returns, charged_back, test, sold_out_after_ms]
      properties:
        sale_id: {type: string}
        currency: {$ref: "#/components/schemas/Currency"}
        units: {$ref: "#/components/schemas/ReportUnits"}
        orders: {$ref: "#/components/schemas/OrderCounts"}
        paid: {$ref: "#/components/schemas/Money"}
        refunded: {$ref: "#/components/schemas/Money"}
        refund_due: {$ref: "#/components/schemas/Money"}
        owed_for_returns:
          type: integer
          format: int64
          description: What the shop keeps, beyond shipping, of orders whose units are all back. It has no refund yet, so `refund_due` leaves it out.
        charged_back: {type: integer, format: int64, description: "What lost disputes have taken, which `paid` leaves out."}
        sold_out_after_ms: {type: integer, nullable: true, description: From the start until the last unit first went.}
        test: {$ref: "#/components/schemas/TestFigures"}
        products:
          type: array
          description: Each product's share of the figures above, with the lead first. A shipping fee counts with the order that paid it.
          items:
            type: object
            required: [product_id, units, orders, paid, refunded, refund_due, owed_for_returns, charged_back, test]
            properties:
              product_id: {type: string}
              units: {$ref: "#/components/schemas/ReportUnits"}
              orders: {$ref: "#/components/schemas/OrderCounts"}
              paid: {$ref: "#/components/schemas/Money"}
              refunded: {$ref: "#/components/schemas/Money"}
              refund_due: {$ref: "#/components/schemas/Money"}
              owed_for_returns: {$ref: "#/components/schemas/Money"}
              charged_back: {$ref: "#/components/schemas/Money"}
              test: {$ref: "#/components/schemas/TestFigures"}
    ReportUnits:
      type: object
      description: "`allotted` is the sum of the others, and of those in `test`."
      required: [allotted, left, held, sold, given_back]
      properties:
        allotted: {$ref: "#/components/schemas/Units"}
        left: {$ref: "#/components/schemas/Units"}
        held: {$ref: "#/components/schemas/Units"}
        sold: {$ref: "#/components/schemas/Units"}
        given_back: {$ref: "#/components/schemas/Units"}
    TestFigures:
      type: object
      description: The same figures for test orders. The money is that of test payments, and all that test shoppers paid.
      required: [units, orders, paid, refunded, refund_due, owed_for_returns, charged_back]
      properties:
        units:
          type: object
          required: [held, sold]
          properties:
            held: {$ref: "#/components/schemas/Units"}
            sold: {$ref: "#/components/schemas/Units"}
        orders: {$ref: "#/components/schemas/OrderCounts"}
        paid: {$ref: "#/components/schemas/Money"}
        refunded: {$ref: "#/components/schemas/Money"}
        refund_due: {$ref: "#/components/schemas/Money"}
        owed_for_returns: {$ref: "#/components/schemas/Money"}
        charged_back: {$ref: "#/components/schemas/Money"}
    OrderCounts:
      type: object
      description: The number of orders in each status.
      required: [held, paid, shipped, expired, cancelled, refund_due, refunded]
      properties:
        held: {type: integer, minimum: 0}
        paid: {type: integer, minimum: 0}
        shipped: {type: integer, minimum: 0}
        expired: {type: integer, minimum: 0}
        cancelled: {type: integer, minimum: 0}
        refund_due: {type: integer, minimum: 0}
        refunded: {type: integer, minimum: 0}
      additionalProperties: {type: integer, minimum: 0}

    # Checkout and shipping

    Group:
      type: object
      required: [shares, shoppers, order_count, orders]
      properties:
        shares: {type: array, items: {type: string, enum: [address, phone]}}
        shoppers: {type: integer, minimum: 2}
        order_count: {type: integer, minimum: 2}
        orders:
          type: array
          maxItems: 200
          description: The newest first. Of a larger group, shipped orders are the first to be left out.
          items: {$ref: "#/components/schemas/Order"}
    GroupList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Group"}}
        next: {$ref: "#/components/schemas/Cursor"}
    Cancellations:
      type: object
      required: [order_ids]
      properties:
        order_ids: {type: array, minItems: 1, maxItems: 200, items: {type: string}}
        reason: {type: string, maxLength: 1000, description: Goes to each shopper.}
      example: {order_ids: [S12N345, S12N346]}
    ParcelMate:
      type: object
      description: Another order in an order's parcel. One that is held travels with it only once it is paid.
      required: [id, status, title, variant_name, sku, quantity]
      properties:
        id: {type: string}
        status: {$ref: "#/components/schemas/OrderStatus"}
        title: {type: string}
        variant_name: {type: string}
        sku: {type: string}
        quantity: {type: integer, description: It leaves out the units that were returned.}
    KnownAddress:
      type: object
      required: [address, saved]
      properties:
        address: {type: object, nullable: true, allOf: [{$ref: "#/components/schemas/Address"}]}
        saved: {type: boolean, description: This is the address that the shopper saved.}
        joins: {type: string, description: The paid order in the sale whose parcel goes to this address.}
    ShipAlone: {type: boolean, description: Leaves the other orders of the parcel as they are.}
    AddressFormat:
      type: object
      required: [country, fields, layout]
      properties:
        country: {type: string, description: "It is `ZZ` for a country without a format of its own."}
        fields:
          type: array
          description: The fields of a form, in order, besides `country` and `email`.
          items:
            type: object
            required: [name, label, required]
            properties:
              name: {type: string, enum: [name, phone, line1, line2, district, city, region, postcode]}
              label: {type: string, description: "What the country calls it, such as `state`, `prefecture` or `zip`."}
              required: {type: boolean}
        layout: {type: string, description: "The lines of a label, with each field's name in braces."}
        latin_layout: {type: string, description: "The same for an address in Latin letters, where the country has another script."}
        postcode_pattern: {type: string, description: A regular expression for the whole of a tidy postcode.}
        postcode_example: {type: string}
        postcode_prefix: {type: string, description: Letters that may come before a postcode.}
        regions:
          type: array
          description: Suggestions. Any other text is taken too.
          items:
            type: object
            required: [value, name]
            properties:
              value: {type: string, description: What to send as `region`.}
              name: {type: string}
              latin: {type: string}
              aliases: {type: array, items: {type: string}}
              cities:
                type: array
                items:
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    districts: {type: array, items: {type: string}}
    Address:
      type: object
      description: "`GET /address-formats/{country}` says which other fields a country needs, and what its postcodes look like."
      required: [name, line1, country]
      properties:
        email: {type: string, description: Where the order's mail goes. The account's by default.}
        name: {type: string}
        phone: {type: string}
        line1: {type: string}
        line2: {type: string}
        district: {type: string, description: "A part of a city, as in China."}
        city: {type: string}
        region: {type: string, description: A state or province.}
        postcode: {type: string}
        country: {type: string, description: "An ISO 3166-1 code, answered as two capitals."}
      example: {name: Ada Lovelace, line1: 2 Market Street, city: Berlin, postcode: "10115", country: DE}
    Shipment:
      type: object
      required: [carrier, tracking_number, shipped_at]
      properties:
        carrier: {type: string}
        tracking_number: {type: string}
        shipped_at: {type: string, format: date-time}
    ShipAnyway: {type: boolean, description: "Ships an order whose payment was lost in a dispute, which is refused without it."}
    NewShipment:
      type: object
      required: [tracking_number]
      properties:
        carrier: {type: string}
        tracking_number: {type: string}
        ship_anyway: {$ref: "#/components/schemas/ShipAnyway"}
        alone: {$ref: "#/components/schemas/ShipAlone"}
      example: {carrier: DHL, tracking_number: JD014600003828}
    NewShipments:
      type: object
      required: [shipments]
      properties:
        shipments:
          type: array
          minItems: 1
          maxItems: 500
          items:
            type: object
            required: [order_id]
            properties:
              order_id: {type: string}
              carrier: {type: string}
              tracking_number: {type: string}
              ship_anyway: {$ref: "#/components/schemas/ShipAnyway"}
              alone: {$ref: "#/components/schemas/ShipAlone"}
    ShipmentResult:
      type: object
      required: [order_id, shipped]
      properties:
        order_id: {type: string}
        shipped: {type: boolean}
        code: {type: string, description: "Why not, as in a `Problem`."}
        reason: {$ref: "#/components/schemas/Reason"}
        detail: {type: string}
        field: {type: string}
        params: {type: object, additionalProperties: true}
    ParcelRow:
      type: object
      required: [row, order_id, carrier, tracking_number, outcome]
      properties:
        row: {type: integer, description: Its number as a spreadsheet shows it.}
        order_id: {type: string}
        carrier: {type: string}
        tracking_number: {type: string}
        ship_anyway: {$ref: "#/components/schemas/ShipAnyway"}
        alone: {$ref: "#/components/schemas/ShipAlone"}
        outcome: {type: string, enum: [ships, corrects, unchanged, no_number, refused], description: Shipping and correcting both mail the shopper.}
        name: {type: string, description: Whom the order goes to.}
        with: {type: string, description: "The listed order whose parcel this one is in, if the table gives it no tracking number. `row` is that order's."}
        shipment: {$ref: "#/components/schemas/Shipment"}
        reason: {$ref: "#/components/schemas/Reason"}
        detail: {type: string}
        field: {type: string}
        params: {type: object, additionalProperties: true}

    ParcelRowList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/ParcelRow"}}
        next: {$ref: "#/components/schemas/Cursor"}

    Explanation:
      type: object
      properties:
        reason: {type: string, maxLength: 1000, description: "Goes to the shopper, in their mail and in the order's `messages`."}
      example: {reason: This batch was damaged on its way to us.}

    Swap:
      type: object
      required: [variant_id]
      properties:
        variant_id: {type: string}

    NewNote:
      type: object
      required: [text]
      properties:
        text: {type: string, maxLength: 1000}

    OrderNote:
      type: object
      required: [id, author, text, created_at]
      properties:
        id: {type: string}
        event_number: {type: integer, description: "Present on a reason that went to the shopper, in this event's mail."}
        author: {type: string, description: "The writer's email, or the name of their token."}
        text: {type: string}
        created_at: {type: string, format: date-time}

    OrderNoteList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/OrderNote"}}
        next: {$ref: "#/components/schemas/Cursor"}

    OrderMail:
      type: object
      required: [event_number, subject, recipient, at]
      properties:
        event_number: {type: integer}
        subject: {type: string}
        recipient: {type: string}
        at: {type: string, format: date-time, description: When its event happened.}

    OrderMailList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/OrderMail"}}
        next: {$ref: "#/components/schemas/Cursor"}

    Resend:
      type: object
      required: [event_number]
      properties:
        event_number: {type: integer}

    ShipmentResultList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/ShipmentResult"}}
        next: {$ref: "#/components/schemas/Cursor"}

    # Money

    Method:
      type: string
      description: >-
        One of those that `GET /payment-methods` lists: `stripe`, `bank_transfer`, `external`, or `test`, which moves no money and
        which only `seckill demo` offers.
      example: stripe
    ChosenMethods:
      type: array
      description: >-
        The ways to pay that staff chose. Empty for the default, which leaves out any that would lengthen the hold,
        unless the shop has no other.
      items: {$ref: "#/components/schemas/Method"}
    PaymentMethod:
      type: object
      required: [method, label, manual, needs_address, hold_seconds, minimum]
      properties:
        method: {$ref: "#/components/schemas/Method"}
        label: {type: string, description: "Its name for shoppers, in English."}
        manual: {type: boolean, description: "The shopper follows instructions, and staff record the money."}
        needs_address: {type: boolean, description: "The order needs its address first. It is false only for `external`, in a sale without `one_per_address` or `ship_countries`."}
        hold_seconds: {type: integer, minimum: 0, description: "Starting it lengthens a shorter hold to this, or 0."}
        minimum: {$ref: "#/components/schemas/Money"}
    NewPayment:
      type: object
      required: [method]
      properties:
        method: {$ref: "#/components/schemas/Method"}
      example: {method: stripe}
    ExternalCharge:
      type: object
      required: [reference]
      properties:
        reference: {type: string, minLength: 1, maxLength: 255, description: "Your name for the charge, in up to 255 bytes. The shopper can see it."}
      example: {reference: ch_3QxT2a}
    Transfer:
      type: object
      properties:
        amount: {type: integer, format: int64, minimum: 1, description: "All that has arrived for the order, in minor units. By default its total."}
      example: {amount: 1999}
    PaymentMethodList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/PaymentMethod"}}
        next: {$ref: "#/components/schemas/Cursor"}
    Dispute: {type: string, enum: [open, won, lost], description: "The state of a chargeback. A payment shows the worst of its own: lost, then open."}
    PaymentDispute:
      type: object
      description: One chargeback of a payment, in that payment's currency.
      required: [id, order_id, payment_id, reference, amount, status, changed_at]
      properties:
        id: {type: string}
        order_id: {type: string}
        payment_id: {type: string}
        reference: {type: string, description: The provider's name for it. One stored by release 1 has none until its next check.}
        amount: {$ref: "#/components/schemas/Money"}
        status: {$ref: "#/components/schemas/Dispute"}
        changed_at: {type: string, format: date-time, nullable: true}
    Payment:
      type: object
      description: One attempt to pay.
      required: [id, order_id, method, status, amount, currency, applied, test, reference, created_at, paid_at]
      properties:
        id: {type: string}
        order_id: {type: string}
        method: {$ref: "#/components/schemas/Method"}
        status: {type: string, enum: [open, closed, paid], description: A closed attempt can still turn out to be paid.}
        amount: {$ref: "#/components/schemas/Money"}
        currency: {$ref: "#/components/schemas/Currency"}
        applied: {type: boolean, description: This payment bought the order. Any other that is paid is refunded.}
        test: {type: boolean, description: "It moves no money, as in a Stripe sandbox or the demo."}
        reference: {type: string, description: "The provider's name for the money. For a bank transfer, the order's id."}
        url: {type: string, description: "Where the shopper pays. For `external`, only the answer to starting it has this."}
        instructions: {type: string, description: How to make the bank transfer. Plain text.}
        dispute: {$ref: "#/components/schemas/Dispute"}
        created_at: {type: string, format: date-time}
        paid_at: {type: string, format: date-time, nullable: true}
      example:
        id: "58"
        order_id: S12N345
        method: stripe
        status: open
        amount: 1999
        currency: USD
        applied: false
        test: false
        reference: ""
        url: https://checkout.stripe.com/c/pay/cs_live_a1B2c3
        created_at: "2027-03-01T11:01:30Z"
        paid_at: null
    RefundReason: {type: string, enum: [staff, provider, late_payment, duplicate_payment, wrong_amount]}
    Refund:
      type: object
      description: Money of one payment that goes back, in that payment's currency.
      required: [id, order_id, payment_id, amount, status, reason, returned, reference, created_at]
      properties:
        id: {type: string}
        order_id: {type: string}
        payment_id: {type: string}
        amount: {$ref: "#/components/schemas/Money"}
        status: {type: string, enum: [pending, succeeded, failed, replaced], description: A failed refund is replaced when it is sent again.}
        reason: {$ref: "#/components/schemas/RefundReason"}
        returned: {type: integer, minimum: 0, description: The units that went back on sale with it.}
        reference: {type: string, description: The provider's name for it. Empty until it has one.}
        created_at: {type: string, format: date-time}
    NewRefund:
      type: object
      properties:
        amount: {type: integer, format: int64, minimum: 0, description: "Minor units. By default all that is not yet refunded or, with only some of the units, their price. The default leaves out the shipping fee while the order has `joined_orders`."}
        restock:
          type: boolean
          description: Gives all the order's units back and ends it. Also allowed on an order already wholly refunded.
        restock_quantity: {type: integer, minimum: 0, description: Gives back so many units. The last of them ends the order.}
        reference: {type: string, minLength: 1, maxLength: 255, description: "The external checkout's name for a refund that it has made. A repeat with it changes nothing."}
        reason: {type: string, maxLength: 1000, description: "Goes to the shopper, in their mail and in the order's `messages`."}
      example: {amount: 500}

    # Attention

    TestMail:
      type: object
      required: [to]
      properties:
        to: {type: string, example: you@example.com}
        language: {$ref: "#/components/schemas/Language"}
    SetupReport:
      type: object
      required: [checks]
      properties:
        checks: {type: array, items: {$ref: "#/components/schemas/SetupCheck"}}
    SetupCheck:
      type: object
      required: [name, state, finding, params, message]
      properties:
        name: {type: string, enum: [public_address, certificate, client_addresses, mail, payments, payment_webhook, identity_keys, jobs, clocks]}
        state: {type: string, enum: [ok, warning, wrong]}
        finding:
          type: string
          enum: [
            address_reached, address_local, address_plain, address_unreachable, address_foreign, certificate_valid,
            certificate_ending, certificate_refused, client_seen, client_unknown, client_private, proxy_untrusted,
            proxy_silent, mail_taken, mail_untested, mail_to_files, mail_unset, mail_unreachable, mail_refused,
            payment_ready, payment_pretend, payment_unset, payment_key_refused, payment_key_lacks, payment_unreachable,
            webhook_arrived, webhook_untested, webhook_missing, webhook_refused, keys_read, keys_unreadable, keys_unfit,
            jobs_running, jobs_failing, jobs_stopped, jobs_on_hold, clocks_agree, clock_browser, clock_apart]
        params: {type: object, additionalProperties: {type: string}, description: "The values in the message, by name. `at` is a time."}
        message: {type: string, description: "What was found, and how to mend it, in English."}
      example: {name: jobs, state: ok, finding: jobs_running, params: {}, message: The background jobs are running.}
    Concern:
      type: object
      description: One thing that needs a person. Each kind has some of these fields.
      properties:
        id: {type: string, description: "That of the sale, mail, webhook, refund or dispute, or of a check's payment."}
        name: {type: string, description: "A sale's title, a mail's recipient, a webhook's address or a provider's label."}
        subject: {type: string, description: A mail's subject. Its body is never shown.}
        order_id: {type: string}
        method: {$ref: "#/components/schemas/Method"}
        amount: {$ref: "#/components/schemas/Money"}
        currency: {$ref: "#/components/schemas/Currency"}
        reason: {type: string, description: "A refund's `reason`, a webhook's `disabled_reason`, or why a draw waits: `paused`, `beacon` (for a typed value) or `unreachable` (drand)."}
        parked: {type: boolean, description: The shop has stopped trying.}
        error: {type: string, description: Why the last attempt failed.}
        since: {type: string, format: date-time}
        lacks: {type: array, items: {type: string}, description: The permissions that a provider's key is missing.}
        waiting: {type: integer, maximum: 1000, description: "How many mails wait for a mail server, counted up to 1,000."}
    Concerns:
      type: object
      required: [kind, count, more, items]
      properties:
        kind:
          type: string
          enum: [shop_on_hold, provider_fault, check_failing, draw_waiting, dispute_open, dispute_lost, refund_failed, refund_owed, webhook_failing, webhook_off, no_mail_server, mail_parked]
          description: >-
            A check or a webhook is failing after three failures in a row, or once it is parked.
            A webhook that staff paused is not listed. A missing mail server is listed once, while any mail waits for it.
            A lost dispute is listed while its order is `paid`. A pending refund is owed if staff must send it,
            or if its provider has had it for three days.
        count: {type: integer, minimum: 1, maximum: 1000}
        more: {type: boolean, description: There are more than were counted.}
        items: {type: array, maxItems: 50, items: {$ref: "#/components/schemas/Concern"}}
    ConcernsList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Concerns"}}
        next: {$ref: "#/components/schemas/Cursor"}

    # Events and webhooks

    EventType:
      type: string
      enum: [
        sale.created, sale.edited, sale.paused, sale.resumed, sale.stock_adjusted, sale.closed, sale.archived,
        sale.drawn, sale.waitlist_changed, sale.restored, sale.tests_removed, test.removed,
        order.held, order.paid, order.shipped, order.expired, order.cancelled, order.refund_due, order.refunded,
        order.extended, order.confirming, order.addressed, order.restocked, order.swapped, order.let_through, order.shopper_blocked,
        payment.started, payment.received, payment.disputed,
        refund.pending, refund.succeeded, refund.failed, refund.replaced,
        ]
    Event:
      type: object
      required: [sale_id, number, type, at]
      properties:
        sale_id: {type: string}
        number: {type: integer, minimum: 1, description: "Each sale counts 1, 2, 3… with no gap."}
        type: {$ref: "#/components/schemas/EventType"}
        order_id: {type: string}
        user_id: {type: string}
        at: {type: string, format: date-time}
        detail: {$ref: "#/components/schemas/EventDetail"}
        test: {type: boolean, description: "Present, and true, if it is about a test order or a test payment."}
    EventDetail:
      type: object
      description: The facts that the event's type needs, and nothing personal.
      properties:
        via: {type: string, enum: [draw, waitlist, wish], description: Why the shop placed the order itself.}
        method: {$ref: "#/components/schemas/Method"}
        amount: {$ref: "#/components/schemas/Money"}
        currency: {$ref: "#/components/schemas/Currency"}
        reason: {$ref: "#/components/schemas/RefundReason"}
        dispute: {$ref: "#/components/schemas/Dispute"}
        quantity: {type: integer, description: The units that went back on sale.}
        variant_id: {type: string, description: The variant that the order was swapped to.}
        expires_at: {type: string, format: date-time}
        carrier: {type: string}
        tracking_number: {type: string}
    EventList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Event"}}
        next: {$ref: "#/components/schemas/Cursor"}
    Subscriptions: {type: array, items: {$ref: "#/components/schemas/EventType"}, description: The types to send. Empty for all.}
    Webhook:
      type: object
      required: [id, url, events, enabled, created_at]
      properties:
        id: {type: string}
        url: {type: string}
        events: {$ref: "#/components/schemas/Subscriptions"}
        enabled: {type: boolean}
        created_at: {type: string, format: date-time}
        failing: {type: boolean, description: "True while a call has failed, and waits for another attempt."}
        disabled_reason: {type: string, enum: [gone, failing], description: "Why the shop turned it off: it answered 410, or it failed for a day. Setting `enabled` clears it."}
        secret: {type: string, pattern: ^whsec_, description: The key of the signatures. Shown once.}
    WebhookList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Webhook"}}
        next: {$ref: "#/components/schemas/Cursor"}
    NewWebhook:
      type: object
      required: [url]
      properties:
        url: {type: string}
        events: {$ref: "#/components/schemas/Subscriptions"}
      example: {url: "https://example.com/hook", events: [order.paid, order.refunded]}
    WebhookEdit:
      type: object
      properties:
        url: {type: string}
        events: {$ref: "#/components/schemas/Subscriptions"}
        enabled: {type: boolean}
        rotate_secret: {type: boolean, description: "Makes a new secret, which the answer shows once. For a day, calls are signed with both."}
      example: {enabled: false}
    WebhookPayload:
      type: object
      required: [type, timestamp, data]
      properties:
        type: {$ref: "#/components/schemas/EventType"}
        timestamp: {type: string, format: date-time, description: When the event happened.}
        data:
          type: object
          description: The event. One about an order also has that order's `sku` and `quantity`.
          required: [sale_id, number, type, at]
          properties:
            sale_id: {type: string}
            number: {type: integer, minimum: 1}
            type: {$ref: "#/components/schemas/EventType"}
            order_id: {type: string}
            user_id: {type: string}
            at: {type: string, format: date-time}
            detail: {$ref: "#/components/schemas/EventDetail"}
            test: {type: boolean}
            sku: {type: string, description: Empty if the variant has none.}
            quantity: {type: integer, minimum: 1}
      example:
        type: order.paid
        timestamp: "2027-03-01T11:02:10Z"
        data: {sale_id: "12", number: 351, type: order.paid, order_id: S12N345, user_id: "41", at: "2027-03-01T11:02:10Z", sku: KET-1, quantity: 1}
    DeliveryStatus: {type: string, enum: [pending, delivered, parked]}
    Delivery:
      type: object
      description: One event on its way to one webhook.
      required: [id, webhook_id, sale_id, number, type, status, attempts, last_status, last_error, next_attempt_at, created_at]
      properties:
        id: {type: string}
        webhook_id: {type: string}
        sale_id: {type: string}
        number: {type: integer, minimum: 1, description: The event's number in its sale.}
        type: {$ref: "#/components/schemas/EventType"}
        status: {$ref: "#/components/schemas/DeliveryStatus"}
        attempts: {type: integer, minimum: 0}
        earlier_attempts: {type: integer, minimum: 1, description: The attempts before it was last sent again. Absent for none.}
        last_status: {type: integer, minimum: 0, description: "The HTTP status of the last attempt, or 0 for none."}
        last_error: {type: string}
        next_attempt_at: {type: string, format: date-time, nullable: true}
        created_at: {type: string, format: date-time}
    DeliveryList:
      type: object
      required: [data, next]
      properties:
        data: {type: array, items: {$ref: "#/components/schemas/Delivery"}}
        next: {$ref: "#/components/schemas/Cursor"}
