// LTI Dynamic Registration's sign that the platform may close this page. It holds no secret.
(window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
