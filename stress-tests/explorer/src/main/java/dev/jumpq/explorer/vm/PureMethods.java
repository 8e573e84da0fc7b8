package dev.jumpq.explorer.vm;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The JDK methods that are known to be functions of immutable arguments. None writes to one, runs
 * the program's code, or shows an identity hash. Some read the system properties or the default
 * locale, which {@link Intrinsics} lets no actor change. A method that is not listed is
 * interpreted.
 */
final class PureMethods {
  /** Which object a method returns, when it returns none of its arguments. */
  enum Result {
    /** A new one, unless it is a literal, a cached box, a class or an enum constant. */
    COMPUTED,
    /** One that the JVM keeps, and returns to every caller. */
    KEPT,
    /** A new handle or lookup, which equals no other. */
    HANDLE
  }

  private static final Map<String, Result> RESULTS = new HashMap<>();

  static {
    add(
        Result.COMPUTED,
        "java.lang.String",
        """
        charAt codePointAt codePointBefore codePointCount compareTo compareToIgnoreCase concat
        contains contentEquals copyValueOf endsWith equals equalsIgnoreCase format formatted
        getBytes hashCode indent indexOf isBlank isEmpty join lastIndexOf length matches
        offsetByCodePoints regionMatches repeat replace replaceAll replaceFirst split startsWith
        strip stripIndent stripLeading stripTrailing subSequence substring toCharArray toLowerCase
        toString toUpperCase translateEscapes trim valueOf
        """);
    add(
        Result.COMPUTED,
        """
        java.lang.Boolean java.lang.Character java.lang.Byte java.lang.Short java.lang.Integer
        java.lang.Long java.lang.Float java.lang.Double
        """,
        """
        bitCount booleanValue byteValue charValue compare compareTo compareUnsigned decode digit
        divideUnsigned doubleToLongBits doubleToRawLongBits doubleValue equals float16ToFloat
        floatToFloat16 floatToIntBits floatToRawIntBits floatValue forDigit getName getNumericValue
        getType hashCode highestOneBit intBitsToFloat intValue isAlphabetic isDigit isFinite
        isInfinite isJavaIdentifierPart isJavaIdentifierStart isLetter isLetterOrDigit isLowerCase
        isNaN isSpaceChar isUpperCase isWhitespace longBitsToDouble longValue lowestOneBit max min
        numberOfLeadingZeros numberOfTrailingZeros parseBoolean parseByte parseDouble parseFloat
        parseInt parseLong parseShort parseUnsignedInt parseUnsignedLong remainderUnsigned reverse
        reverseBytes rotateLeft rotateRight shortValue signum sum toBinaryString toHexString
        toLowerCase toOctalString toString toUnsignedInt toUnsignedLong toUnsignedString toUpperCase
        valueOf
        """);
    add(
        Result.COMPUTED,
        "java.lang.Math java.lang.StrictMath",
        """
        IEEEremainder abs acos addExact asin atan atan2 cbrt ceil copySign cos cosh exp expm1 floor
        floorDiv floorMod fma getExponent hypot log log10 log1p max min multiplyExact multiplyHigh
        nextAfter nextDown nextUp pow rint round scalb signum sin sinh sqrt subtractExact tan tanh
        toIntExact ulp
        """);
    add(
        Result.COMPUTED,
        "java.lang.Class",
        """
        arrayType asSubclass componentType descriptorString desiredAssertionStatus getAnnotations
        getAnnotationsByType getClasses getDeclaredAnnotations getDeclaredClasses getDeclaredPublicMethods
        getEnclosingConstructor getEnclosingMethod getGenericInterfaces getNestMembers
        getPermittedSubclasses getRecordComponents getTypeParameters isAnnotationPresent
        getComponentType getConstructor getConstructors getDeclaredConstructor
        getDeclaredConstructors getDeclaredField getDeclaredFields getDeclaredMethod
        getDeclaredMethods getDeclaringClass getEnclosingClass getField getFields getInterfaces
        getMethod getMethods getModifiers getNestHost getPrimitiveClass getSuperclass getTypeName
        isAnnotation isAnonymousClass isArray isAssignableFrom isEnum isHidden isInterface
        isLocalClass isMemberClass isNestmateOf isPrimitive isRecord isSealed isSynthetic toString
        """);
    add(
        Result.KEPT,
        "java.lang.Class",
        """
        enumConstantDirectory getAnnotation getCanonicalName getClassLoader getDeclaredAnnotation
        getEnumConstantsShared getGenericSuperclass getModule getName getPackage getPackageName getProtectionDomain
        getSimpleName
        """);
    addReflection();
    addProviders();
    addHandles();
    add(Result.KEPT, "java.lang.System", "getProperty");
    add(Result.KEPT, "java.util.Locale", "getDefault");
    add(Result.COMPUTED, "java.text.DecimalFormatSymbols", "getInstance");
    add(Result.COMPUTED, "java.util.Formatter", "getDecimalFormatSymbols");
    add(Result.COMPUTED, "java.nio.Bits", "pageSize");
    add(Result.COMPUTED, "jdk.internal.misc.VM", "isDirectMemoryPageAligned");
    add(Result.COMPUTED, "java.lang.Runtime", "availableProcessors maxMemory");
    add(Result.COMPUTED, "java.lang.StringUTF16", "isBigEndian");
    add(
        Result.COMPUTED,
        "sun.misc.Unsafe jdk.internal.misc.Unsafe",
        "arrayBaseOffset arrayIndexScale objectFieldOffset staticFieldBase staticFieldOffset");
  }

  private PureMethods() {}

  private static void addReflection() {
    String members =
        """
        java.lang.reflect.AccessibleObject java.lang.reflect.Constructor java.lang.reflect.Executable
        java.lang.reflect.Field java.lang.reflect.Method java.lang.reflect.RecordComponent
        """;
    add(
        Result.COMPUTED,
        members,
        """
        getAnnotations getDeclaredAnnotations getDeclaringClass getExceptionTypes
        getGenericParameterTypes getModifiers getName getParameterAnnotations getParameterCount
        getParameterTypes getReturnType getType isAnnotationPresent toGenericString toString
        """);
    add(Result.KEPT, members, "getAnnotation getGenericReturnType getGenericType");
    add(Result.KEPT, "java.lang.reflect.Proxy", "getProxyConstructor isProxyClass");
    add(Result.KEPT, "java.lang.ClassLoader", "getSystemClassLoader loadClass");
    add(Result.COMPUTED, "java.lang.Module", "canRead isExported isOpen");
    add(Result.COMPUTED, "jdk.internal.reflect.Reflection", "getClassAccessFlags");
  }

  /** What the JDK reads from files or services when it is first asked, and then keeps. */
  private static void addProviders() {
    add(Result.KEPT, "java.lang.System$LoggerFinder", "accessProvider");
    add(Result.KEPT, "java.nio.charset.Charset", "defaultCharset forName isSupported");
    add(Result.KEPT, "sun.security.jca.ProviderConfig", "getProvider");
    add(Result.KEPT, "java.time.zone.ZoneRulesProvider", "getRules");
    add(Result.KEPT, "java.util.TimeZone", "getDefaultRef");
    add(Result.COMPUTED, "java.util.TimeZone", "getTimeZone");
    add(Result.COMPUTED, "java.text.DateFormatSymbols", "getInstance getInstanceRef");
    add(
        Result.KEPT,
        "sun.util.locale.provider.LocaleProviderAdapter",
        "forType getAdapter getResourceBundleBased");
    add(
        Result.COMPUTED,
        "sun.util.locale.provider.CalendarDataUtility",
        "retrieveFirstDayOfWeek retrieveMinimalDaysInFirstWeek");
    add(Result.COMPUTED, "sun.util.locale.provider.TimeZoneNameUtility", "retrieveDisplayName");
  }

  private static void addHandles() {
    add(
        Result.KEPT,
        "java.lang.invoke.MethodType",
        """
        appendParameterTypes changeParameterType changeReturnType dropParameterTypes erase generic
        fromMethodDescriptorString genericMethodType insertParameterTypes methodType unwrap wrap
        """);
    add(
        Result.HANDLE,
        "java.lang.invoke.MethodHandles",
        """
        arrayConstructor arrayElementGetter arrayElementSetter arrayElementVarHandle arrayLength
        byteArrayViewVarHandle byteBufferViewVarHandle catchException collectArguments constant
        countedLoop doWhileLoop dropArguments dropReturn empty exactInvoker explicitCastArguments
        filterArguments filterReturnValue foldArguments guardWithTest identity insertArguments
        invoker iteratedLoop loop permuteArguments privateLookupIn spreadInvoker tableSwitch
        throwException tryFinally varHandleExactInvoker varHandleInvoker whileLoop zero
        """);
    add(
        Result.HANDLE,
        "java.lang.invoke.MethodHandles$Lookup",
        """
        bind findConstructor findGetter findSetter findSpecial findStatic findStaticGetter
        findStaticSetter findStaticVarHandle findVarHandle findVirtual in unreflectSpecial
        unreflectVarHandle
        """);
    add(
        Result.HANDLE,
        "java.lang.invoke.MethodHandle",
        "asCollector asSpreader asType asVarargsCollector bindTo");
    add(Result.HANDLE, "java.lang.invoke.VarHandle", "toMethodHandle");
    add(Result.HANDLE, "jdk.internal.foreign.layout.ValueLayouts$AbstractValueLayout", "varHandle");
  }

  private static void add(Result result, String owners, String names) {
    for (String owner : owners.strip().split("\\s+", -1)) {
      for (String name : names.strip().split("\\s+", -1)) {
        RESULTS.put(owner + "." + name, result);
      }
    }
  }

  /** Null if methods of this name are not known to be pure. */
  static @Nullable Result resultOf(Class<?> owner, String name) {
    return owner.getClassLoader() == null ? RESULTS.get(owner.getName() + "." + name) : null;
  }
}
