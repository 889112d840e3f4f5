package handler

import (
	"time"

	"seckill/domain"
)

// routes is the whole table. Each route states who may call it and how often;
// one marked crowd is logged only when it fails.
func (h *handlers) routes() []route {
	var all []route
	site, shop, admin := group{&all, ""}, group{&all, "/api/v1"}, group{&all, "/api/v1/admin"}
	reads, writes := limit(6000, time.Minute, domain.ReadOnly), limit(3000, time.Minute, domain.Manager)

	site.GET("/", cached, h.listPage)
	site.GET("/sales/{id}", cached, h.salePage)
	site.GET("/sign-in", cached, h.shellPage)
	site.GET("/sign-up", cached, h.shellPage)
	site.GET("/orders", cached, h.shellPage)
	site.GET("/orders/{id}", cached, h.shellPage)
	site.GET("/assets/*path", cached, h.asset)
	site.GET("/pictures/{name}", cached, h.picture)
	site.GET("/openapi.yaml", cached, h.openAPI)
	site.GET("/healthz", cached, h.alive)
	site.GET("/readyz", cached, h.ready)

	shop.GET("/time", cached, h.clock)
	shop.GET("/shop", cached, h.getShop)
	shop.GET("/sales", cached, h.listSales)
	shop.GET("/sales/{id}", cached, h.getSale)
	shop.GET("/sales/{id}/stock", cached, h.getStock)
	shop.GET("/sales/{id}/events", limit(300, time.Minute, signedIn).orGuest().crowd(), h.watchSale)

	shop.POST("/accounts", limit(60, time.Minute, anyone), h.signUp)
	shop.POST("/sessions", limit(120, time.Minute, anyone), h.signIn)
	shop.DELETE("/sessions/current", limit(100, time.Hour, signedIn), h.signOut)
	shop.GET("/account", limit(120, time.Minute, signedIn).crowd(), h.getAccount)

	shop.POST("/sales/{id}/captchas", limit(20, time.Minute, signedIn).crowd(), h.issueCaptcha)
	shop.POST("/sales/{id}/passes", limit(30, time.Minute, signedIn).crowd(), h.issuePass)
	shop.POST("/sales/{id}/orders", limit(30, time.Minute, signedIn).crowd(), h.placeOrder)
	shop.GET("/orders", limit(600, time.Minute, signedIn).crowd(), h.listOwnOrders)
	shop.GET("/orders/{id}", limit(600, time.Minute, signedIn).crowd(), h.getOwnOrder)
	shop.POST("/orders/{id}/cancel", limit(30, time.Minute, signedIn), h.cancelOwnOrder)

	shop.GET("/payment-methods", cached, h.listPaymentMethods)
	shop.GET("/account/address", limit(60, time.Minute, signedIn).crowd(), h.getLatestAddress)
	shop.POST("/orders/{id}/checkout", limit(30, time.Minute, signedIn), h.checkOut)
	shop.POST("/orders/{id}/payments", limit(90, time.Minute, signedIn), h.startPayment)
	shop.POST("/orders/{id}/payment-checks", limit(30, time.Minute, signedIn), h.checkPayments)
	shop.POST("/providers/stripe/events", limit(30_000, time.Minute, anyone), h.takeStripeEvent)

	admin.GET("/products", reads, h.listProducts)
	admin.POST("/products", writes, h.createProduct)
	admin.GET("/products/{id}", reads, h.getProduct)
	admin.PATCH("/products/{id}", writes, h.editProduct)
	admin.DELETE("/products/{id}", writes, h.archiveProduct)
	admin.POST("/products/{id}/variants", writes, h.addVariant)
	admin.POST("/products/{id}/pictures", writes, h.addPicture)
	admin.DELETE("/products/{id}/pictures/{name}", writes, h.removePicture)
	admin.PATCH("/variants/{id}", writes, h.editVariant)
	admin.POST("/variants/{id}/stock-adjustments", writes, h.adjustVariant)

	admin.GET("/sales", reads, h.listAllSales)
	admin.POST("/sales", writes, h.createSale)
	admin.GET("/sales/{id}", reads, h.getExactSale)
	admin.PATCH("/sales/{id}", writes, h.editSale)
	admin.DELETE("/sales/{id}", writes, h.archiveSale)
	admin.POST("/sales/{id}/pause", writes, h.pauseSale)
	admin.POST("/sales/{id}/resume", writes, h.resumeSale)
	admin.POST("/sales/{id}/end", writes, h.endSale)
	admin.POST("/sales/{id}/stock-adjustments", writes, h.adjustItem)
	admin.POST("/sales/{id}/hold-extensions", writes, h.extendHolds)
	admin.GET("/sales/{id}/report", reads, h.getReport)
	admin.GET("/sales/{id}/events", reads, h.getFeed)

	admin.GET("/orders", reads, h.listOrders)
	admin.GET("/orders/{id}", reads, h.getOrder)
	admin.GET("/orders/{id}/events", reads, h.getTimeline)
	admin.PUT("/orders/{id}/address", writes, h.fixAddress)
	admin.POST("/orders/{id}/hold-extensions", writes, h.extendHold)
	admin.POST("/orders/{id}/cancel", writes, h.cancelOrder)
	admin.POST("/orders/{id}/mark-paid", writes, h.markPaid)
	admin.POST("/orders/{id}/ship", writes, h.shipOrder)
	admin.POST("/shipments", writes, h.shipOrders)
	admin.POST("/orders/{id}/refunds", writes, h.refundOrder)
	admin.POST("/refunds/{id}/confirm", writes, h.confirmRefund)
	admin.POST("/refunds/{id}/retry", writes, h.retryRefund)
	admin.GET("/exports/orders", limit(30, time.Minute, domain.ReadOnly), h.exportOrders)

	admin.GET("/webhooks", writes, h.listWebhooks)
	admin.POST("/webhooks", writes, h.createWebhook)
	admin.GET("/webhooks/{id}", writes, h.getWebhook)
	admin.PATCH("/webhooks/{id}", writes, h.editWebhook)
	admin.DELETE("/webhooks/{id}", writes, h.deleteWebhook)
	admin.GET("/webhooks/{id}/deliveries", writes, h.listDeliveries)
	admin.POST("/webhooks/{id}/deliveries/{delivery}/replay", writes, h.replayDelivery)

	return all
}
